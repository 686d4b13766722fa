// One set of tickets, behind the APIs of Jira Cloud, Jira Data Center and Azure DevOps, each with its own rules.

import { Loopback } from "./loopback.js";

export const TOKEN = "tracker-token-4711";
const SPRINT = "customfield_10020";
const basic = (user) => `Basic ${btoa(`${user}:${TOKEN}`)}`;
const refuse = (status, message) => {
  throw Object.assign(new Error(message), { status });
};
const adf = (text) => ({ type: "doc", version: 1, content: [{ type: "paragraph", content: [{ type: "text", text }] }] });
const fromAdf = (node) => (node.type === "text" ? node.text || refuse(400, "an empty text node") : node.content.map(fromAdf).join("\n"));

export class Tracker extends Loopback {
  tickets = [];
  /** The writes that have arrived. */
  writes = [];
  /** Each answers one request in its place: a status, or "silence". */
  mishaps = [];

  start() {
    return this.listen(async (request, response) => {
      const [url, body] = [new URL(request.url, this.url), Buffer.concat(await request.toArray())];
      const answer = (status, value, headers) => response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(value));
      const mishap = this.mishaps.shift();
      if (typeof mishap === "number") return answer(mishap, {}, { "retry-after": "0" });
      try {
        const value = url.pathname.includes("/_apis/") ? this.#azure(request, url, body) : this.#jira(request, url, body);
        if (mishap !== "silence") answer(value === undefined ? 204 : 200, value);
      } catch (error) {
        answer(error.status ?? 500, { errorMessages: [error.message] });
      }
    });
  }

  connect(tester, kind = "jira_cloud", token = TOKEN) {
    this.keyOf = (id) => (kind === "azure_dev_ops" ? `${id}` : `SHOP-${id}`);
    return tester.api("tracker/save", { tracker: { kind, url: this.url, project: "SHOP", email: kind === "jira_cloud" ? "qa@example.test" : "", timeout_seconds: 1 }, token });
  }

  add(ticket) {
    this.tickets.push({ id: this.tickets.length + 1, type: "Story", description: "", priority: "Medium", comments: [], files: [], ...ticket });
    return this.tickets.at(-1);
  }

  #write(what, change) {
    const value = change();
    this.writes.push(what);
    return value;
  }

  #ticket(key) {
    return this.tickets[key.replace("SHOP-", "") - 1] ?? refuse(404, "Issue does not exist");
  }

  #matching(query, words) {
    const isWanted = (ticket) => (/(type|Type\]) = '?Bug/.test(query) ? ticket.type === "Bug" : !/(!=|<>) '?Bug/.test(query) || ticket.type !== "Bug");
    return this.tickets.filter((ticket) => isWanted(ticket) && words.every((word) => ticket.title.toLowerCase().includes(word.toLowerCase()))).reverse();
  }

  #jira({ method, headers }, url, body) {
    const [, version, path] = url.pathname.match(/^\/rest\/api\/(\d)\/(.*)/);
    const isCloud = version === "3";
    if (headers.authorization !== (isCloud ? basic("qa@example.test") : `Bearer ${TOKEN}`)) refuse(401, "Unauthorized");
    const [input, [, key, part]] = [headers["content-type"]?.includes("json") && JSON.parse(body), path.split("/")];
    const read = (text) => (isCloud === (typeof text === "string") ? refuse(400, "the text is in the other format") : isCloud ? fromAdf(text) : text);
    const issue = (ticket, wanted) => {
      const sprint = ticket.sprint && [isCloud ? { name: ticket.sprint } : `com.atlassian.greenhopper.service.sprint.Sprint@1[id=1,name=${ticket.sprint},state=ACTIVE]`];
      const comments = ticket.comments.map((text) => ({ author: { displayName: "QA" }, body: isCloud ? adf(text) : text }));
      const all = { summary: ticket.title, description: isCloud ? adf(ticket.description) : ticket.description, status: { name: "Open" }, priority: { name: ticket.priority } };
      Object.assign(all, { fixVersions: ticket.release ? [{ name: ticket.release }] : [], [SPRINT]: sprint, comment: { comments } });
      return wanted ? { key: `SHOP-${ticket.id}`, fields: Object.fromEntries(wanted.map((name) => [name, all[name]])) } : { id: `${ticket.id}` };
    };
    if (path === "field") return [{ id: "summary" }, { id: SPRINT, schema: { custom: "com.pyxis.greenhopper.jira:gh-sprint" } }];
    if (path.startsWith("search")) {
      if (path !== (isCloud ? "search/jql" : "search")) refuse(isCloud ? 410 : 404, "Gone");
      const found = this.#matching(input.jql, input.jql.match(/text ~ "(.*?)"/)?.[1].split(" ") ?? []);
      // It gives fewer than it was asked for, as Jira may.
      const start = isCloud ? Number(atob(input.nextPageToken ?? "MA==")) : input.startAt;
      const issues = found.slice(start, start + 30).map((ticket) => issue(ticket, input.fields));
      return isCloud ? { issues, nextPageToken: start + 30 < found.length ? btoa(start + 30) : undefined } : { issues, total: found.length };
    }
    if (method === "GET") return issue(this.#ticket(key), url.searchParams.get("fields").split(","));
    if (method === "PUT") return this.#write("priority", () => void (this.#ticket(key).priority = input.fields.priority.name));
    if (part === "comment") return this.#write("comment", () => ({ id: this.#ticket(key).comments.push(read(input.body)) }));
    if (part === "attachments") {
      if (headers["x-atlassian-token"] !== "no-check" || !body.includes('name="file"')) refuse(403, "XSRF check failed");
      return this.#write("attachment", () => [{ id: this.#ticket(key).files.push(body) }]);
    }
    return this.#write("create", () => ({ key: `SHOP-${this.add({ type: input.fields.issuetype.name, title: input.fields.summary, description: read(input.fields.description) }).id}` }));
  }

  #azure({ method, headers }, url, body) {
    if (headers.authorization !== basic("")) refuse(203, "Sign in");
    if (!url.searchParams.has("api-version")) refuse(400, "No api-version was supplied");
    const [, path, key, part] = url.pathname.split("/SHOP/_apis/wit")[1].split("/");
    const input = headers["content-type"]?.includes("json") && JSON.parse(body);
    const numbers = ["", "Highest", "High", "Medium", "Low"];
    const item = ({ id, title, description, priority, release, sprint }) => {
      const iteration = ["SHOP", release, sprint].filter(Boolean).join("\\");
      return { id, fields: { "System.Title": title, "System.Description": `<div>${description}</div>`, "System.State": "New", "System.IterationPath": iteration, "Microsoft.VSTS.Common.Priority": numbers.indexOf(priority) } };
    };
    if (path === "wiql") {
      const found = this.#matching(input.query, [...input.query.matchAll(/CONTAINS '(.*?)'/g)].map(([, word]) => word));
      return { workItems: found.filter(({ id }) => id < (input.query.match(/Id\] < (\d+)/)?.[1] ?? Infinity)).slice(0, url.searchParams.get("$top")).map(({ id }) => ({ id })) };
    }
    if (path === "workitemsbatch") return input.ids.length > 200 ? refuse(400, "Too many ids") : { value: input.ids.map((id) => item(this.tickets[id - 1])) };
    if (path === "attachments") return { url: `${this.url}/file/${body.toString("hex", 0, 2)}` };
    if (part === "comments") return method === "GET" ? { comments: this.#ticket(key).comments.map((text) => ({ text })) } : this.#write("comment", () => ({ id: this.#ticket(key).comments.push(input.text) }));
    if (method === "GET") return item(this.#ticket(key));
    if (headers["content-type"] !== "application/json-patch+json") refuse(415, "It takes a JSON Patch");
    const given = Object.fromEntries(input.map(({ path, value }) => [path.split(".").at(-1), value]));
    if (key === "$Bug") return this.#write("create", () => item(this.add({ type: "Bug", title: given.Title, description: given.ReproSteps })));
    if (given.Priority) return this.#write("priority", () => item(Object.assign(this.#ticket(key), { priority: numbers[given.Priority] })));
    if (given["/relations/-"].rel !== "AttachedFile") refuse(400, "Unknown relation");
    return this.#write("attachment", () => ({ id: this.#ticket(key).files.push(Buffer.from(given["/relations/-"].url.split("/").at(-1), "hex")) }));
  }
}
