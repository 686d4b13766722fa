import { expect, test } from "../support/fixtures.js";
import { isOnDisk } from "../support/server.js";

/** Each child of the body stands on a line 60 px below the last, so that a test knows where to point. */
const LINES = "<style>body { margin: 0 } body > :not(style) { display: block; box-sizing: border-box; width: 300px; height: 50px; margin: 0 0 10px }</style>";

const question = ({ page }) => page.getByRole("region", { name: "Question" });
const surface = ({ page }) => page.getByRole("textbox", { name: "Control the test browser" });
const liveSteps = ({ page }) => page.getByRole("region", { name: "Live browser" }).locator(".step .text");
const cardSteps = ({ card }) => card.locator(".save-to-suite .step-texts li");

async function pointAt(tester, line, action = "click") {
  await expect(tester.page.getByRole("img", { name: "The page in the test browser" })).toHaveJSProperty("naturalWidth", 1280);
  const { x, y, width } = await surface(tester).boundingBox();
  await tester.page.mouse[action](x + (30 * width) / 1280, y + ((line * 60 + 15) * width) / 1280);
}

async function record(tester, url) {
  await tester.button("Record").click();
  await tester.page.getByLabel("Address").fill(url);
  await tester.button("Start recording").click();
  await expect(surface(tester)).toBeVisible();
}

async function saveAndRun(tester) {
  await tester.button("Allow").click();
  await tester.chat.getByRole("link", { name: "Open test" }).last().click();
  await tester.button("Run").click();
  await expect(tester.page.locator(".facts .badge")).toHaveText("Passed");
}

test.describe("with no model", () => {
  test.use({ hasModel: false });

  test("a slider's value is recorded, and so is what was being typed at Stop", async ({ tester, site }) => {
    site.pages["/"] = `${LINES}<input type=range aria-label=Volume id=v><input aria-label=Name id=n><button onclick="say(n.value + ' is ' + (v.value < 20 ? 'quiet' : 'loud'))">Go</button>`;
    await record(tester, site.url);
    await pointAt(tester, 0);
    await pointAt(tester, 1);
    await tester.page.keyboard.type("Ada");
    await expect(liveSteps(tester)).toHaveCount(3);
    await tester.page.waitForTimeout(500);
    await tester.button("Stop").click();
    await tester.say('Click Go\nExpect "Ada is quiet"');
    await expect(cardSteps(tester)).toHaveText(["Open /", /^Type "\d+" into the "Volume"/, /^Type "Ada"/, /^Click/, /^Expect/]);
    await saveAndRun(tester);
  });

  test("an ambiguous target is picked among its highlighted candidates, and the choice is saved", async ({ tester, site }) => {
    site.pages["/"] = `<ul><li>Lamp <button onclick="say('No lamp')">Remove</button><li>Kettle <button onclick="say('No kettle')">Remove</button></ul>`;
    await tester.say(`Open ${site.url}\nClick Remove\nExpect "No kettle"`);
    await expect(question(tester).getByRole("listitem")).toHaveText([/in the "Lamp" row/, /in the "Kettle" row/]);
    await expect(tester.page.getByRole("img", { name: "Approval needed" })).toBeVisible();
    await tester.page.reload();
    await tester.button("Candidate 2").click();
    await expect(cardSteps(tester)).toHaveText(["Open /", 'Click the "Remove" button in the "Kettle" row', 'Expect "No kettle"']);
    await tester.button("Deny").click();

    await tester.say(`Open ${site.url}\nClick Remove`);
    await tester.button("Skip").click();
    await expect(tester.chat).toContainText("could be any of 2 things");
    await tester.say(`Open ${site.url}\nClick Remove`);
    await expect(question(tester)).toBeVisible();
    await tester.server.crashAndRestart();
    await expect(tester.chat).toContainText("Signoff was restarted during this turn");
    await expect(question(tester)).toBeHidden();
  });

  test("a missing value is asked for, and a secret goes straight to the vault", async ({ tester, site, server }) => {
    site.pages["/"] = `<input aria-label=Team id=t><input aria-label=Key onchange="say(t.value + ' has ' + this.value.length)">`;
    await tester.say(`Open ${site.url}\nType {{team}} into Team\nType {{secret.DOOR}} into Key\nPress Tab\nExpect "{{team}} has 12"`);
    for (const [asked, answer] of [["{{team}}", "Otters"], ["{{secret.DOOR}}", "open-sesame1"]]) {
      await expect(question(tester)).toContainText(`needs ${asked}`);
      await tester.page.getByLabel("Your answer").fill(answer);
      await tester.button("Answer").click();
    }
    await expect(cardSteps(tester)).toContainText(['Type "Otters"', "Type {{secret.DOOR}}", 'Expect "Otters has 12"']);
    await saveAndRun(tester);
    expect(isOnDisk(server, "open-sesame1")).toBe(false);
  });

  test("Record turns mouse and keys into steps that replay, and Run to here adds more", async ({ tester, site, server }) => {
    site.pages["/"] = `${LINES}<style>nav a { display: none } nav:hover a { display: block; margin-top: 42px } nav:hover { height: 110px; position: absolute; top: 420px }</style>
      <input aria-label=Name id=n><input aria-label=Key type=password><select aria-label=Size id=s><option>Small<option>Large</select>
      <label><input type=checkbox> Gift</label><button ondblclick="this.textContent = 'Pinned'">Pin</button>
      <iframe style="border:0" srcdoc="<body style='margin:0'><button style='width:200px;height:40px' onclick='this.textContent = &quot;Agreed&quot;'>Agree</button>"></iframe>
      <button onclick="confirm('Sure?') && (this.textContent = 'Ordered ' + s.value + ' for ' + n.value)">Order</button>
      <nav><span>More</span><a href=/help>Help</a></nav>`;
    site.pages["/help"] = "<h1>Manual</h1>";
    await record(tester, site.url);
    const { keyboard } = tester.page;
    await pointAt(tester, 0);
    await keyboard.type("Adx");
    await keyboard.press("Backspace");
    await keyboard.insertText("a Žofie");
    await keyboard.press("Tab");
    await keyboard.type("by-hand-pass1");
    await pointAt(tester, 2);
    await tester.button("Large").click();
    await expect(liveSteps(tester).last()).toHaveText(/^Select/);
    await pointAt(tester, 3);
    await pointAt(tester, 4, "dblclick");
    await pointAt(tester, 5);
    await pointAt(tester, 6);
    await tester.button("Accept").click();
    await expect(tester.button("Accept")).toBeHidden();
    for (const line of [6, 3]) {
      await tester.button("Add check").click();
      await pointAt(tester, line);
    }
    await pointAt(tester, 7, "move");
    await pointAt(tester, 8);
    await expect(tester.page.locator(".address")).toContainText("/help");
    await tester.button("Hand back").click();
    await expect(cardSteps(tester)).toHaveText([
      "Open /", 'Type "Ada Žofie" into the "Name" field', 'Type {{secret.PASSWORD}} into the "Key" field', 'Select "Large" from the "Size" dropdown',
      'Check the "Gift" checkbox', 'Double-click the "Pin" button', 'Click the "Agree" button', 'Click the "Order" button', "Accept the dialog",
      'Expect "Ordered Large for Ada Žofie"', 'Expect the "Gift" checkbox to be checked', 'Hover over "More"', 'Click the "Help" link', 'Expect "Manual"',
    ]);
    await saveAndRun(tester);
    expect(isOnDisk(server, "by-hand-pass1")).toBe(false);

    await tester.page.getByRole("link", { name: "Open test" }).click();
    await tester.button("Run to here").nth(1).click();
    await tester.button("Add check").click();
    await pointAt(tester, 0);
    await tester.page.getByLabel("Step to add").fill('Verify that "Order" is displayed');
    await tester.button("Add step").click();
    await expect(liveSteps(tester)).toHaveCount(4);
    await tester.button("Hand back").click();
    await expect(tester.card.locator("ins")).toHaveText(['Expect the "Name" field to have the value "Ada Žofie"', 'Expect "Order"']);
    await saveAndRun(tester);
  });

  test("a CAPTCHA pauses the steps, and the login that is done by hand is kept as a session", async ({ tester, site, server }) => {
    let token = "session-token-1";
    site.pages["/"] = ({ headers }) => (headers.cookie?.includes(token) ? `<button onclick="say('3 orders')">Orders</button>`
      : `${LINES}<button onclick="document.cookie = 'id=${token}'; location.reload()">I am not a robot</button>`);
    await tester.say(`Open ${site.url}\nClick Orders\nExpect "3 orders"`);
    await expect(question(tester)).toContainText("CAPTCHA");
    await tester.button("Take over").click();
    await pointAt(tester, 0);
    await expect(liveSteps(tester).last()).toContainText('Click the "I am not a robot" button');
    await tester.page.getByLabel("Keep this login as a session").check();
    await tester.page.getByLabel("Role").fill("Buyer");
    await tester.button("Hand back").click();
    await expect(cardSteps(tester)).toHaveText(['As "Buyer":', 'Click "Orders"', 'Expect "3 orders"']);
    await saveAndRun(tester);
    expect(isOnDisk(server, token)).toBe(false);

    token = "session-token-2";
    site.pages["/"] = "<input type=password>";
    await tester.button("Run again").click();
    await expect(tester.page.getByRole("list", { name: "Steps" })).toContainText('the kept login for "buyer" has ended');
    await tester.goTo("Settings");
    await tester.button("Forget Buyer").click();
    await tester.button("Forget").click();
    await expect(tester.page.getByRole("region", { name: "Kept logins" })).toContainText("None yet");
  });

  test("a test is verified unasked only where that is disposable", async ({ tester, site }) => {
    await tester.button("Try it on the demo shop").click();
    await expect(tester.card).toContainText("Passes on replay. Fails without step 5.", { timeout: 30_000 });
    await tester.button("Deny").click();

    site.pages = { "/": `<h1>Notes</h1><button onclick="fetch('/save', { method: 'POST' })">Save</button>`, "/save": "" };
    await tester.say(`Open ${site.url}\nClick Save\nExpect "Notes"`);
    await expect(tester.card).toContainText("Verify replays it");
    const saves = () => site.requests.filter((request) => request === "POST /save").length;
    expect(saves()).toBe(1);
    await tester.button("Verify").click();
    await expect(tester.card).toContainText("also without step 2: it checks nothing");
    expect(saves()).toBe(2);
    await tester.button("Edit").click();
    await tester.card.getByLabel("Steps").fill('Open /\nExpect "Save"');
    await tester.button("Edit").click();
    await expect(tester.card).toContainText("Verify replays it");
  });
});

test("a model asks for a secret and gets its token, then has the person take over", async ({ tester, model, site }) => {
  site.pages["/"] = `${LINES}<button onclick="say('Unlocked')">Unlock</button>`;
  model.will([["browser_steps", { steps: `Open ${site.url}` }]], [["ask_person", { question: "What is the door code?", secret: "DOOR" }]]);
  model.will([["ask_person", { question: "Which one?", choices: ["e1", "None of them"] }]]);
  await tester.say(`Get past the door at ${site.url} somehow`);
  await expect(tester.page.getByLabel("Your answer")).toHaveAttribute("type", "password");
  await tester.page.getByLabel("Your answer").fill("door-code-77");
  await tester.button("Answer").click();
  await expect(question(tester).getByRole("listitem")).toHaveText([/the "Unlock" button/, /None of them/]);
  expect(model.heard).toContain("{{secret.DOOR}}");
  await tester.button("Take over").click();
  await pointAt(tester, 0);
  await expect(liveSteps(tester)).toHaveCount(2);
  await tester.button("Hand back").click();
  await expect(cardSteps(tester)).toHaveText(["Open /", 'Click the "Unlock" button', 'Expect "Unlocked"']);
  expect(model.heard).toMatch(/2\. Click the .*Unlock.*Unlocked/);
  expect(JSON.stringify(model.requests)).not.toMatch(/door-code-77|record_steps/);
});

test("a model that goes round in circles is stopped, and one that pages on is not", async ({ tester, model, site }) => {
  site.pages["/"] = `<p id=p>Page 1</p><button onclick="p.textContent = 'Page ' + (+p.textContent.slice(5) + 1)">Next</button><a href=/>Again</a>`;
  const steps = (text, times) => Array(times).fill([["browser_steps", { steps: text }]]);
  model.will(...steps(`Open ${site.url}`, 1), ...steps("Click Next", 5), ...steps("Click Again", 20));
  await tester.say(`Find the last page of ${site.url} please`);
  await expect(tester.chat.getByRole("alert")).toContainText("going round in circles");
  expect(model.requests).toHaveLength(1 + 5 + 4);
});
