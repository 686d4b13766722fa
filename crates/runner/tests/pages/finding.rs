//! Which element a target means, and what counts as the page's text.

use crate::site::site;

#[tokio::test]
async fn a_field_is_named_by_its_label_its_placeholder_or_what_stands_beside_it() {
    let site = site(r#"<form><p>Town <input name=labels></p><label>Phone (optional) <input id=b></label><input placeholder="Search…" id=c>
        <label for=d>Password</label><input id=d><label for=e>Password confirmation</label><input id=e>
        <table><tr><th>Item<th>Hours<tr><td>Design<td><input><tr><td>Build<td><input id=f></table></form>
        <button onclick="say([document.forms[0].labels, b, c, d, e, f].map((field) => field.value).join('-'))">Show</button>"#).await;
    site.passes(r#"Type a into Town; Type b into Phone; Type c into search; Type d into Password; Type f into Hours in the Build row; Click Show; Expect "a-b-c-d--f""#).await;
    site.fails(
        "Type a into Hours",
        r#"Say which: the "Hours" field in the "Design" row; the "Hours" field in the "Build" row"#,
    )
    .await;
    site.fails("Type a into Phnoe number", "is not on the page as something to type into").await;
}

#[tokio::test]
async fn the_verb_and_then_exactness_decide_and_a_tie_is_an_error() {
    let site = site(r#"<h1>Save</h1><button onclick="say('one')">Save draft</button><button onclick="say('two')">Log in</button>
        <button onclick="say('three')">Log in with a key</button><a href=/answer?html=there>More</a><a href=/answer?html=there>More</a>
        <span class="icon-trash" style="cursor:pointer;display:inline-block;width:20px;height:20px" onclick="say('four')"></span>
        <ul><li>Lamp <button onclick="say('lamp')">Remove</button><li>Kettle <button onclick="say('kettle')">Remove</button><li>Mug</ul>"#).await;
    site.passes(r#"Click Save; Expect "one"; Click login; Expect "two"; Click the trash icon; Expect "four"; Click More; Expect "there""#).await;
    site.passes(r#"Click the last Remove button; Expect 2 Remove buttons; Expect 3 rows; Expect the second row to contain "Kettle""#).await;
    site.fails("Click Remove", "could be any of 2 things").await;
    site.fails("Click Remove in the Mug row", r#"is on the page, but not in the "Mug" row"#).await;
    site.fails("Expect 0 buttons in the Mugg row", r#"the "Mugg" row is not on the page"#).await;
    site.fails("Click Remove in the Teapot row", r#"the "Teapot" row is not on the page"#).await;
}

#[tokio::test]
async fn scopes_are_judged_by_their_looks() {
    let site = site(r#"<div><div class=x><div><b>Invoice 7</b><button onclick="say('seven')">Pay</button></div></div>
        <div class=x><b>Invoice 71</b><button onclick="say('other')">Pay</button></div></div>
        <h2>Billing</h2><label>City <input id=a></label><h2>Shipping</h2><label>City <input oninput="say('ships')"></label>
        <details open><summary>Extras</summary><button onclick="say('extra')">Pay</button></details>"#).await;
    site.passes(r#"Click Pay in the "Invoice 7" row; Expect "seven"; Expect no "other"; Click Pay in the Extras section; Expect "extra""#).await;
    site.passes(r#"Type x into City in the Billing section; Expect no "ships"; Type x into City in the Shipping section; Expect "ships""#).await;
}

#[tokio::test]
async fn a_value_is_the_text_beside_its_label() {
    let site = site(
        r#"<dl><dt>Subtotal<dd>$1,299.00<dt>Note<dd><dt>Count<dd>3</dl><p>Tax: $129.90</p>
        <table><tr><th>Total<td>1.428,90 €</table><div><span>Shipping</span> <b>Free</b></div>"#,
    )
    .await;
    let remember =
        r#"Remember the Subtotal value as net; Remember the Tax value as tax; Remember the Total value as total"#;
    site.passes(&format!(r#"{remember}; Expect {{{{total}}}} to equal {{{{net}}}} + {{{{tax}}}}; Expect the Shipping value to contain "Free""#)).await;
    site.fails(
        &format!("{remember}; Expect {{{{total}}}} to equal {{{{net}}}} * 1.10 + 0.01"),
        "was expected to equal 1428.91",
    )
    .await;
    site.fails(r#"Expect the Note value to contain "Count""#, "does not contain").await;
}

#[tokio::test]
async fn only_what_a_person_can_read_is_text() {
    let site = site(r#"<p>13 messages, invalid</p><p hidden>gone</p><p style="opacity:0">faded</p><div style="height:0;overflow:hidden">folded</div>
        <details><summary>More</summary>closed</details><input value=typed><textarea>written</textarea><select><option>chosen</select>
        <div contenteditable>edited</div><input type=submit value=Send><p style="margin-top:3000px">far <b>be</b>low 注文完了</p>"#).await;
    let absent = ["3 messages", "valid", "gone", "faded", "folded", "closed", "typed", "written", "chosen", "edited"]
        .map(|text| format!("Expect no \"{text}\""));
    site.passes(&format!(r#"{}; Expect "FAR  below"; Expect "完了"; Expect "Send""#, absent.join("; "))).await;
    site.fails(r#"Expect "3 messages""#, r#"The nearest text is "13 messages, invalid""#).await;
    site.fails(r#"Expect no "far below""#, "the page").await;
}

#[tokio::test]
async fn a_modal_hides_what_is_behind_it_and_a_cover_is_named() {
    let site = site(r#"<button onclick="say('behind')">Save</button><button disabled>Send</button><button onclick="m.hidden = false">Ask</button>
        <div style="position:relative"><button>Buy</button><div id=ad style="position:absolute;inset:0">Advert</div></div>
        <div id=m hidden><div style="position:fixed;inset:0;background:#0008"></div>
        <div style="position:fixed;top:40%;left:40%;background:#fff">Sure? <button onclick="m.hidden = true; say('front')">Save</button></div></div>"#).await;
    site.passes(r#"Click Ask; Click Save; Expect "front"; Expect no "behind"; Expect Send to be disabled"#).await;
    site.fails("Click Buy", r#"is covered by "Advert" (<div id="ad">)"#).await;
    site.fails("Click Send", "is disabled").await;
    site.fails("Click Ask; Click Ask", "is covered by").await;
}

#[tokio::test]
async fn shadow_roots_are_searched_open_or_closed() {
    let site = site(r#"<div id=a></div><div id=b>slotted</div><script>
        a.attachShadow({ mode: 'open' }).innerHTML = '<label>Name <input></label>';
        const root = b.attachShadow({ mode: 'closed' });
        root.innerHTML = '<slot></slot> <button>Greet</button><p></p>';
        root.querySelector('button').onclick = () => (root.querySelector('p').textContent = 'Hello ' + a.shadowRoot.querySelector('input').value + b.shadowRoot);</script>"#).await;
    site.passes(r#"Expect "slotted"; Type "Ada " into Name; Click Greet; Expect "Hello Ada null""#).await;
    site.fails(r#"Click Greet; Expect no "Hello""#, "the page").await;
}

#[tokio::test]
async fn a_page_of_fifty_thousand_nodes_works() {
    let site = site(
        r#"<table id=t></table><script>t.innerHTML = Array.from({ length: 7000 }, (_, n) =>
        `<tr><td>Item ${n}<td>Note<td><button onclick="this.textContent = 'Done'">Pick</button>`).join('')</script>"#,
    )
    .await;
    site.passes(
        r#"Click Pick in the "Item 6500" row; Expect the "Item 6500" row to contain "Done"; Expect no "Item 7000""#,
    )
    .await;
}

#[tokio::test]
async fn a_cell_is_named_by_its_column_and_a_table_by_its_heading() {
    let site = site(r#"<h2>Orders</h2><div><div><div><table><thead><tr><th>Order<th>Qty<tbody><tr><td>Order 1<td>4<tr><td>Order 2<td>7</table></div></div></div>
        <button>Do not publish</button><p style="transform:scale(0)">Shrunk</p>"#).await;
    site.passes(r#"Expect the Qty value in the "Order 2" row to contain 7; Expect 2 rows in the Orders table; Expect no "Shrunk""#).await;
    site.fails(r#"Expect the Qty cell in the "Order 1" row to contain 7"#, r#"It is "4""#).await;
    site.fails("Click the Publish button", "is not on the page").await;
}

#[tokio::test]
async fn a_closed_shadow_root_that_the_html_declares_is_searched_too() {
    let site = site(r#"<div><template shadowrootmode=closed><p>Sold out</p><span><template shadowrootmode=closed><button onclick="say('told')">Tell me</button></template></span></template></div>"#).await;
    site.passes(r#"Click "Tell me"; Expect "told"; Expect "Sold out""#).await;
    site.fails(r#"Expect no "Sold out""#, "the page").await;
}

#[tokio::test]
async fn a_login_s_one_text_field_is_its_username_and_an_error_page_is_named() {
    let site = site(
        r#"<h1>Template error</h1><form><b>Login</b><input name=__n oninput="say(value)"><input type=password></form>"#,
    )
    .await;
    site.passes(r#"Type ada into the username field; Expect "ada""#).await;
    site.fails("Click Pay", r#"The page is headed "Template error""#).await;
}
