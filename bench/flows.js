/** @typedef {{app: string, readyAt: string, steps: [step: string, playwright: string][]}} Flow */

const NEW_TODO = '"What needs to be done?"';

/** Each step beside its Playwright twin. @type {Flow[]} */
export const FLOWS = [
  {
    app: "todomvc",
    readyAt: "/react/",
    steps: [
      ["Open /react/", 'page.goto("/react/")'],
      [`Type "Buy milk" into ${NEW_TODO}`, `page.getByPlaceholder(${NEW_TODO}).fill("Buy milk")`],
      ["Press Enter", 'page.keyboard.press("Enter")'],
      [`Type "Walk the dog" into ${NEW_TODO}`, `page.getByPlaceholder(${NEW_TODO}).fill("Walk the dog")`],
      ["Press Enter", 'page.keyboard.press("Enter")'],
      ['Expect "2 items left"', 'expect(page.getByText("2 items left")).toBeVisible()'],
      ['Check the checkbox in the "Buy milk" row', 'page.getByRole("listitem").filter({ hasText: "Buy milk" }).getByRole("checkbox").check()'],
      ["Click the Active link", 'page.getByRole("link", { name: "Active" }).click()'],
      ['Expect no "Buy milk"', 'expect(page.getByText("Buy milk")).toBeHidden()'],
      ['Expect "1 item left"', 'expect(page.getByText("1 item left")).toBeVisible()'],
    ],
  },
  {
    app: "django-admin",
    readyAt: "/admin/login/",
    steps: [
      ["Open /admin/", 'page.goto("/admin/")'],
      ['Type "tester" into Username', 'page.getByLabel("Username").fill("tester")'],
      ['Type "Sample-pass-1" into Password', 'page.getByLabel("Password").fill("Sample-pass-1")'],
      ['Click "Log in"', 'page.getByRole("button", { name: "Log in" }).click()'],
      ["Click Users", 'page.getByRole("link", { name: "Users", exact: true }).click()'],
      ['Type "user07" into the Search field', 'page.getByRole("textbox", { name: "Search" }).fill("user07")'],
      ["Click the Search button", 'page.getByRole("button", { name: "Search" }).click()'],
      ['Expect "1 user"', 'expect(page.getByText("1 user")).toBeVisible()'],
      ["Click the user07 link", 'page.getByRole("link", { name: "user07" }).click()'],
      ['Expect Username to have the value "user07"', 'expect(page.getByLabel("Username")).toHaveValue("user07")'],
    ],
  },
  {
    app: "gitea",
    readyAt: "/tester/demo/issues/3",
    steps: [
      ["Open /user/login?redirect_to=/tester/demo/issues", 'page.goto("/user/login?redirect_to=/tester/demo/issues")'],
      ['Type "tester" into Username', 'page.getByLabel("Username or Email Address").fill("tester")'],
      ['Type "Sample-pass-1" into Password', 'page.getByLabel("Password").fill("Sample-pass-1")'],
      ['Click the "Sign In" button', 'page.getByRole("button", { name: "Sign In", exact: true }).click()'],
      ['Click "New Issue"', 'page.getByText("New Issue").click()'],
      ['Type "Issue {{$uuid}}" into Title', 'page.getByPlaceholder("Title").fill("Issue " + id)'],
      ['Type "It is empty." into "Leave a comment"', 'page.getByPlaceholder("Leave a comment").fill("It is empty.")'],
      ['Click "Create Issue"', 'page.getByRole("button", { name: "Create Issue" }).click()'],
      ['Expect "Issue {{$uuid}}"', 'expect(page.getByRole("heading", { name: "Issue " + id })).toBeVisible()'],
      ['Expect "It is empty."', 'expect(page.getByText("It is empty.").first()).toBeVisible()'],
    ],
  },
];
