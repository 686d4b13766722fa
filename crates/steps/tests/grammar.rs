//! What people write, and the canonical step that it means.

use signoff_steps::{Document, FORMS, parse_line};

/// Each line is `written => canonical`, with ` | ` between steps. A line with no arrow is canonical already.
fn check(table: &str) {
    let mut wrong = Vec::new();
    for row in table.lines().map(str::trim).filter(|row| !row.is_empty()) {
        let (written, canonical) = row.split_once(" => ").unwrap_or((row, row));
        let printed = match parse_line(written) {
            Ok(steps) => steps.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | "),
            Err(error) => error.to_string(),
        };
        if printed != canonical {
            wrong.push(format!("{written}\n   gave {printed}\n   want {canonical}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn going_places() {
    check(
        r#"
        Open /shop?q={{$uuid}}
        Open a browser to the URL [http://shop.test](http://shop.test/) => Open http://shop.test/
        Given I navigate to /login. => Open /login
        The user visits "example.com/a b" => Open "example.com/a b"
        go to localhost:3000 and click Cart => Open localhost:3000 | Click "Cart"
        Refresh the page => Reload
        Switch to the "Help" tab
        set the viewport to 390 x 844 => Set the viewport to 390x844
        Close the browser
    "#,
    );
}

#[test]
fn pointing() {
    check(
        r#"
        Click the make appointment button => Click the "make appointment" button
        Tap on ‘Don’t save’ => Click "Don’t save"
        Press the Save button => Click the "Save" button
        Press Save => Click "Save"
        press enter => Press Enter
        Hit ctrl + a in Notes => Press Control+a in "Notes"
        Press the Delete button => Click the "Delete" button
        Click Sign in => Click "Sign in"
        Click Sign in in the header => Click "Sign in" in the header
        Click the log in link => Click the "log in" link
        Click Sign in button in the sign in form => Click the "Sign in" button in the "sign in" form
        Click Add in Groups row => Click "Add" in the "Groups" row
        Click Log in with Google => Click "Log in with Google"
        Click Save and close => Click "Save and close"
        Click Menu => Click "Menu"
        Click the second "Add" button in the "Lamp" card in the last section
        Click on the button in the "Rent" row => Click the button in the "Rent" row
        Click the Edit link for the "Rent" row => Click the "Edit" link in the "Rent" row
        Click Cancel next to "Order 2" => Click "Cancel" in the "Order 2" row
        Click the Cancel button for "Order 2" => Click the "Cancel" button in the "Order 2" row
        In the Kettle row, click Remove => Click "Remove" in the "Kettle" row
        Click the 12th row
        double click e12 => Double-click e12
        Click css=form > button[type="submit"] and press Tab => Click css="form > button[type=\"submit\"]" | Press Tab
        Drag "Task" to the "Done" column
        Verify there are no JavaScript errors => Expect no uncaught errors
        Set qty to -3 in the next request => Change "qty" to "-3" in the next request
        Leave "terms" out of the next request
        Resend the last request => Repeat the last request
        Store the current URL as page => Remember the URL as page
        The user hovers over Account => Hover over "Account"
        Verify that "Large" is selected in Size => Expect "Size" to have the value "Large"
    "#,
    );
}

#[test]
fn entering() {
    check(
        r#"
        Fill in the username 'John Doe' => Type "John Doe" into "username"
        Fill in First name with {{$randomFirstName}} => Type {{$randomFirstName}} into "First name"
        Enter "a" in the last name field => Type "a" into the "last name" field
        Type 3 into the Quantity field => Type "3" into the "Quantity" field
        Enter Ada in Name and click Save, then verify "Saved" => Type "Ada" into "Name" | Click "Save" | Expect "Saved"
        Set "Send to" to "rock and click" => Type "rock and click" into "Send to"
        Type "C:\new" into Message => Type "C:\new" into "Message"
        Fill in the second text field with "x" => Type "x" into the second text field
        Choose "MIT" from License => Select "MIT" from "License"
        Select the "Express" radio button => Check the "Express" radio button
        Tick Terms and conditions => Check "Terms and conditions"
        Check the checkbox in the "Milk" row
        Change the status to "done" => Type "done" into "status"
        Click "New" under Issues => Click "New" in the "Issues" section
        Verify the error "Invalid login" is shown => Expect "Invalid login"
        Attach "cv.pdf" to Resume => Upload "cv.pdf" to "Resume"
    "#,
    );
}

#[test]
fn checking() {
    check(
        r#"
        Then I should see "Welcome" => Expect "Welcome"
        I should not see "Error" => Expect no "Error"
        Check that "Saved" is displayed => Expect "Saved"
        "Saved" is not visible => Expect no "Saved"
        Wait for "Done" then go to /next => Expect "Done" | Open /next
        Wait for "Loading" to disappear => Expect "Loading" to be hidden
        Make sure the Save button is not enabled => Expect the "Save" button to be disabled
        Newsletter is checked => Expect "Newsletter" to be checked
        The user menu is visible => Expect the "user" menu to be visible
        Expect no "Delete" button => Expect the "Delete" button to be hidden
        Verify that the "Total" value contains "$5" => Expect the "Total" value to contain "$5"
        I should see "Paid" in the last row => Expect the last row to contain "Paid"
        Verify the URL contains "/done" => Expect the URL to contain "/done"
        Expect the title not to contain "Error"
        Expect Title to have the value "A" => Expect "Title" to have the value "A"
        Expect 1 Edit link => Expect 1 "Edit" link
        Verify there are three rows in the "Orders" table => Expect 3 rows in the "Orders" table
        Expect a download named "a.csv" containing "Total"
        Expect {{a}} to equal ({{b}}+2)*0.9 - $1,299.00 => Expect {{a}} to equal ({{b}} + 2) * 0.9 - "$1,299.00"
        Verify {{a}} is less than {{b}} => Expect {{a}} to be less than {{b}}
        Expect the dialog to say "Sure?"
    "#,
    );
}

#[test]
fn requests_reuse_and_flow() {
    check(
        r#"
        Send POST /api/cart with {"qty": -1, "item": {"id": {{id}}}, "note": "this and click that"}
        Send post /login with user = "a&b", code = 7 => Send POST /login with "user=a%26b&code=7"
        Expect the status to be 4xx
        Remember the response's "id" as order
        Expect the request to be refused
        Open the link in the email to {{$randomEmail}}
        Remember the code in the email to "a@example.com" as code
        Run the test "Log in" with user="a" and role = 2 => Run the test "Log in" with user = "a", role = "2"
        As "admin":
        If "Cookies" is visible, click Accept => If "Cookies" is visible, Click "Accept"
        Wait for 500 ms => Wait 0.5 seconds
        Afterwards:
    "#,
    );
}

#[test]
fn goals_and_descriptions_are_not_steps() {
    for line in [
        "search for headphones, add the second to the cart and check the total",
        "Open http://shop.test and buy a kettle",
        "Click the login button and sign in as the admin",
        "Verify the page looks right",
        "Enter a valid email in Email",
        "Verify the cart contains two items",
        "Pick any product",
        "Expect at least 0 Cancel buttons",
        "Expect at least one result",
        "using objects that I already captured:",
        "Type \"a into Name",
        "Type {{$randomEmial}} into Name",
        "",
    ] {
        assert!(parse_line(line).is_err(), "{line} was read as {:?}", parse_line(line));
    }
}

#[test]
fn an_error_names_the_nearest_form() {
    check(
        r#"
        Log in as admin => this is not a step.
        Submit the form => this is not a step. The nearest form is: Click TARGET
        Clik Save => this is not a step. The nearest form is: Click TARGET
        Type "a" => this is not a step. The nearest form is: Type "TEXT" into TARGET
        Verify it worked => this is not a step: put the text to look for in quotes. The nearest form is: Expect "TEXT"
    "#,
    );
}

#[test]
fn every_listed_form_is_a_step() {
    for form in FORMS {
        let example = [
            ("URL with", "/a with"),
            ("Open URL", "Open /a"),
            ("KEY", "Enter"),
            ("SUM", "1"),
            ("BODY", "a=1"),
            ("STEP", "Reload"),
            ("TARGET", "\"A\""),
        ]
        .iter()
        .fold(form.to_string(), |text, (slot, filler)| text.replace(slot, filler));
        assert!(parse_line(&example).is_ok(), "{example}");
    }
}

#[test]
fn a_document_keeps_every_line_that_is_not_a_step() {
    let document = Document::parse(
        "---\r\npriority: high\r\n---\r\n# Pay\r\n\r\nDo this:\r\n 1) Open /\r\n// note\r\n- Run the script\r\n```js\r\nlet a;\r\n```\r\n* Reload.",
    );
    assert_eq!(document.title.as_deref(), Some("Pay"));
    assert_eq!(document.front_matter.as_deref(), Some("priority: high"));
    assert_eq!(document.unread().map(|(line, _)| line.number).collect::<Vec<_>>(), [6]);
    let steps: Vec<_> = document.steps().map(|(line, step)| (line, step.to_string())).collect();
    assert_eq!(steps, [(7, "Open /".into()), (9, "Run the script\n```js\nlet a;\n```".into()), (13, "Reload".into())]);
}

#[test]
fn a_selector_without_quotes_ends_at_the_verb_of_a_statement() {
    for rest in [
        r#"matches "^a$""#,
        r#"includes "a""#,
        r#"displays "a""#,
        r#"says "a""#,
        r#"doesn't contain "a""#,
        r#"must contain "a""#,
        "isn't visible",
        "appears",
        "disappears",
    ] {
        let read = |selector: &str| parse_line(&format!("If css={selector} {rest}, Reload")).ok();
        assert!(read("main h1").is_some(), "{rest}");
        assert_eq!(read("main h1"), read("\"main h1\""), "{rest}");
    }
}

#[test]
fn scrolling_and_counts_with_a_bound() {
    check(
        r#"
        Scroll down the page => Scroll down
        The user scrolls up => Scroll up
        Scroll down to the bottom of the page and click More => Scroll to the bottom | Click "More"
        Scroll back to top => Scroll to the top
        Scroll to "top"
        Expect at least 3 rows
        There are more than 2 rows => Expect more than 2 rows
        I should see less than 5 links => Expect fewer than 5 links
        Expect no more than 4 rows => Expect at most 4 rows
        "#,
    );
}
