// Sends a request as the page would: in its session, with its cookies and its CSRF token.

const CSRF_NAME = /csrf|xsrf|authenticity|^_?token$|verification.?token|form.?(key|token)|_nonce|wpnonce|forgery/i;

/** The page's CSRF token, and the names of the form field and the header that carry it. */
function csrfToken() {
  const field = [...document.querySelectorAll("input")].find(({ type, name, value }) => type === "hidden" && CSRF_NAME.test(name) && value);
  const meta = [...document.querySelectorAll("meta")].find(({ name }) => CSRF_NAME.test(name) && !/param|header/i.test(name));
  const cookie = document.cookie.split("; ").map((pair) => pair.split(/=(.*)/)).find(([name]) => CSRF_NAME.test(name));
  const value = meta?.content ?? field?.value ?? (cookie && decodeURIComponent(cookie[1]));
  return value ? { value, field: field?.name, header: meta?.name.replace(/^(x[-_]|_)/i, "").replace(/[^a-z]+/gi, "-") } : undefined;
}

/** Whether `html` is a form that is shown again with a complaint. @param {string} html */
function isFormWithError(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const marked = page.querySelectorAll('[aria-invalid=true], .is-invalid, [class*="error" i], [class*="danger" i]:is([class*="alert"], [role=alert]), .negative.message');
  const complains = (/** @type {Element} */ element) => !element.closest("[hidden], template") && (element.matches("input, select, textarea") || !!element.textContent?.trim());
  return !!page.querySelector("form") && [...marked].some(complains);
}

/** @param {string} method @param {string} address @param {string | null} body @param {boolean} isJson */
async function sendRequest(method, address, body, isJson) {
  const headers = new Headers(body === null ? {} : { "Content-Type": isJson ? "application/json" : "application/x-www-form-urlencoded" });
  const token = new URL(address).origin === location.origin && !/^(GET|HEAD)$/.test(method) ? csrfToken() : undefined;
  if (token) {
    for (const name of ["X-CSRF-Token", "X-CSRFToken", "X-XSRF-TOKEN", ...(token.header ? [`X-${token.header}`] : [])]) headers.set(name, token.value);
    if (token.field && body !== null && !isJson && !new URLSearchParams(body).has(token.field)) body += `&${new URLSearchParams({ [token.field]: token.value })}`;
  }
  return exchange(method, address, body, headers);
}

/** The browser drops the headers that are its own to set. @param {string} method @param {string} address @param {string | null} body @param {HeadersInit} headers */
async function exchange(method, address, body, headers) {
  const response = await fetch(address, { method, headers, body, credentials: "include" }).catch(() => {
    throw new Error(`${method} ${address} got no answer that the page may read`);
  });
  const text = (await response.text()).toWellFormed();
  return { status: response.status, text, showsFormError: /html/.test(response.headers.get("Content-Type") ?? "") && isFormWithError(text) };
}
