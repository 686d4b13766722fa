//! Requests, scripts, reused tests and roles.

use crate::site::site;

#[tokio::test]
async fn a_request_goes_in_the_session_with_its_csrf_token() {
    let site = site(r#"<input type=hidden name=csrf_field value=t0k><p>Name: A "b" & c</p><script>document.cookie = 'who=ada'</script>"#).await;
    let remember = "Remember the Name value as name";
    site.passes(&format!(r#"{remember}; Send POST /echo with {{"items": [{{"name": "{{{{name}}}}"}}]}}; Expect the status to be 200; Expect the response to contain "who=ada"; Remember the response's "json.items[0].name" as back; Expect {{{{back}}}} to equal {{{{name}}}}; Remember the response's "token" as token; Expect {{{{token}}}} to equal "t0k""#)).await;
    site.passes(&format!(r#"{remember}; Send POST /echo with name = {{{{name}}}}; Expect the response to contain "%26%20c&csrf_field=t0k""#)).await;
    site.passes(r#"Send POST /answer?status=422; Expect the request to be refused; Send POST "/answer?html=<form><p class=errorlist>No"; Expect the request to be refused"#).await;
    site.fails(
        r#"Send POST "/answer?html=<form>Thanks"; Expect the request to be refused"#,
        "was accepted, with the status 200",
    )
    .await;
    site.fails("Send DELETE /answer?status=500; Expect the request to be refused", "the site answered 500").await;
    site.fails(r#"Expect the response to contain "a""#, "Put a Send step before this").await;
}

#[tokio::test]
async fn a_script_runs_in_the_page_and_can_fail() {
    let site = site("").await;
    site.passes("Run the script\n```\nsay('from ' + await Promise.resolve('script'))\n```\nExpect \"from script\"")
        .await;
    site.fails("Run the script\n```\nthrow new Error('no stock')\n```", "the script threw Error: no stock").await;
    site.fails("Run the script\n```\nreturn 1 > 2\n```", "the script returned false").await;
}

#[tokio::test]
async fn a_reused_test_takes_arguments_and_each_role_has_its_own_session() {
    let mut site = site(r#"<input aria-label=User onchange="document.cookie = 'user=' + this.value"><script>say(document.cookie || 'nobody')</script>"#).await;
    for (name, text) in [
        ("a", "# Log in\nOpen /\nType {{user}} into User\nPress Tab\nReload"),
        ("b", "# Ping\nRun the test \"Pong\""),
        ("c", "# Pong\nRun the test \"ping\""),
    ] {
        std::fs::write(site.folder.path().join(format!("{name}.steps")), text).unwrap();
    }
    site.read_folder();
    site.passes(r#"As "buyer":; Run the test "Log in" with user = ada; As "seller":; Open /; Expect "nobody"; Run the test "log in" with user = bob; Expect "user=bob"; As "buyer":; Reload; Expect "user=ada""#).await;
    site.fails(r#"Run the test "Log in""#, r#"in "Log in", line 3, Type {{user}} into "User": {{user}} has no value"#)
        .await;
    site.fails(r#"Run the test "Ping""#, r#"run each other for ever: "test" → "Ping" → "Pong" → "ping""#).await;
    site.fails(r#"Run the test "Log out""#, "there is no test called").await;
}

#[tokio::test]
async fn the_pages_own_request_is_altered_and_repeated() {
    let site = site(r#"<form method=post action=/echo><input type=hidden name=qty value=2><input type=hidden name=key value=k><button>Post</button></form>
        <button onclick="fetch('/echo', { method: 'PUT', headers: { 'x-csrftoken': 'own' }, body: JSON.stringify({ qty: 2 }) }).then((r) => r.json()).then(({ json }) => say('Got ' + json.qty))">Put</button>"#).await;
    site.passes(r#"Change qty to -3 in the next request; Leave key out of the next request; Click Post; Expect "qty=-3"; Expect no "key""#).await;
    site.passes(r#"Change qty to 7 in the next request; Click Put; Expect "Got 7"; Click Put; Expect "Got 2""#).await;
    site.passes(r#"Click Put; Repeat the last request; Expect the response to contain "own""#).await;
    site.fails(r#"Change price to 0 in the next request; Click Put; Expect "Got 2""#, "no request had a field").await;
    site.fails("Repeat the last request", "has sent no request").await;
}

#[tokio::test]
async fn selectors_reach_what_cannot_be_seen_and_conditions_compare_values() {
    let site = site("<title>Shop</title><input type=hidden id=token value=t0k><a href=/next disabled>Next</a><i hidden></i><i></i><button onclick=\"say('Pressed')\">Go</button>").await;
    site.passes(r#"Expect css=#token to be in the DOM; Expect css=#other to be out of the DOM; Remember the "value" attribute of css=#token as t; Expect {{t}} to equal "t0k"; Remember the number of css=i as n; Expect {{n}} to equal 2"#).await;
    site.fails("Expect css=#token to be out of the DOM", "is in the DOM").await;
    site.fails(r#"Expect object="Page/gone" to be hidden"#, "does not say what object=\"Page/gone\" stands for").await;
    site.passes(r#"Remember the tab's title as t; If {{t}} is equal to "Bank", Expect "Never", otherwise Click Go; Expect "Pressed""#).await;
    site.fails(
        r#"Remember the tab's title as t; If {{t}} contains "Shop", Expect "Never", otherwise Click Go"#,
        "\"Never\" is not on the page",
    )
    .await;
}
