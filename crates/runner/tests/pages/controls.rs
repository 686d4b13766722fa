//! Input into native and home-made controls.

use crate::site::site;

#[tokio::test]
async fn input_is_trusted_and_replaces_the_content() {
    let site = site(r#"<label>Name <input value=old onkeyup="if (event.isTrusted) o.textContent = 'is ' + this.value"></label><p id=o></p>
        <label>Due <input type=date onchange="say('due ' + this.value)"></label><label>Fixed <input readonly></label>
        <div contenteditable aria-label=Body>old text</div>
        <p ondblclick="say('double')" oncontextmenu="say('right')">Target</p>"#).await;
    site.passes(r#"Type "Žofie 注" into Name; Expect "is Žofie 注"; Press Control+a in Name; Press x; Expect Name to have the value "x"; Clear Name; Expect Name to be empty"#).await;
    site.passes(r#"Type "2031-02-03" into Due; Expect "due 2031-02-03"; Type "new" into Body; Expect Body to have the value "new"; Double-click Target; Right-click Target; Expect "double"; Expect "right""#).await;
    site.fails(r#"Type "soon" into Due"#, "Write the date as YYYY-MM-DD").await;
    site.fails(r#"Type "a" into Fixed"#, "is read-only").await;
    site.fails(r#"Expect Name to have the value "ol""#, r#"has the value "old""#).await;
}

#[tokio::test]
async fn masks_and_code_boxes_get_one_key_at_a_time() {
    let site = site(r#"<label>Digits <input onkeydown="if (event.key.length === 1 && !/\d/.test(event.key)) event.preventDefault()"></label>
        <input aria-label=Code maxlength=1 oninput="this.value && b.focus()"><input id=b maxlength=1 oninput="this.value && c.focus()">
        <input id=c maxlength=1 oninput="say('got ' + document.querySelector('[aria-label]').value + b.value + c.value)">"#).await;
    site.passes(
        r#"Type "a1b2" into Digits; Expect Digits to have the value "12"; Type 739 into Code; Expect "got 739""#,
    )
    .await;
}

#[tokio::test]
async fn lists_are_chosen_from_native_or_not() {
    let site = site(r#"<label>Size <select onchange="say('size ' + this.value)"><option>Small<option>Small plus<option value=l>Large<option disabled>Huge</select></label>
        <p>Spain is sunny</p><div role=combobox aria-label=Country tabindex=0 onclick="setTimeout(() => (l.hidden = false), 150)">Choose</div>
        <ul id=l hidden style="cursor:pointer" onclick="say('country ' + event.target.textContent); l.hidden = true"><li title=Spain>Spain<li>Sweden<li>Togo</ul>
        <label>City <input role=combobox oninput="fetch('/answer?after=100').then(() => (s.innerHTML = this.value ? `<div role=option>${this.value}</div>` : ''))"></label>
        <div id=s role=listbox onclick="say('city ' + event.target.textContent)"></div>"#).await;
    site.passes(r#"Select Large from Size; Expect "size l"; Set Size to "Small"; Expect Size to have the value "Small"; Choose Spain from Country; Expect "country Spain""#).await;
    site.passes(r#"Select Lund from City; Expect "city Lund""#).await;
    site.fails("Select Tiny from Size", r#"has no option "Tiny". It offers "Small", "Small plus", "Large", "Huge""#)
        .await;
    site.fails("Select Huge from Size", "disabled").await;
    site.fails("Select Norway from Country", r#"has no option "Norway""#).await;
}

#[tokio::test]
async fn tick_boxes_are_ticked_however_they_are_drawn() {
    let site = site(r#"<p><label><input type=checkbox style="display:none"> News</label><p><input type=radio name=r> Express <input type=radio name=r> Post
        <p><span role=switch aria-checked=true onclick="this.ariaChecked = this.ariaChecked !== 'true'">Dark</span>
        <p><label><input type=checkbox onclick="return false"> Stuck</label>"#).await;
    site.passes("Check News; Check News; Expect News to be checked; Check Post; Expect Express to be unchecked; Uncheck Dark; Expect Dark to be unchecked").await;
    site.fails("Check Stuck", "stayed unchecked").await;
    site.fails("Expect News to be checked", "is unchecked").await;
}

#[tokio::test]
async fn files_go_up_and_come_down() {
    let site = site(r#"<label for=f>Photo</label><input id=f type=file hidden onchange="say('photo ' + this.files[0].name)">
        <button onclick="const field = document.createElement('input'); field.type = 'file'; field.onchange = async () => say(await field.files[0].text()); field.click()">Attach</button>
        <a href="/answer?download=report.csv&html=Total+42">Export</a>"#).await;
    std::fs::write(site.folder.path().join("cv.txt"), "ten years").unwrap();
    site.passes(r#"Upload "cv.txt" to Photo; Expect "photo cv.txt"; Upload "cv.txt" to Attach; Expect "ten years"; Click Export; Expect a download named "report.csv" containing "Total 42""#).await;
    site.fails(r#"Upload "none.txt" to Photo"#, r#"there is no file "none.txt""#).await;
    site.fails(r#"Click Export; Expect a download named "report.csv" containing "Total 43""#, "does not contain").await;
}

#[tokio::test]
async fn hovering_scrolling_and_both_kinds_of_drag() {
    let site = site(r#"<style>.m a { display: none } .m:hover a { display: inline } .late { opacity: 0 } p:hover .late { opacity: 1 }</style>
        <div style="position:fixed;inset:0 0 auto;height:60px;background:#eee"></div><div class=m style="margin-top:70px">Account <a href=# onclick="say('left')">Leave</a></div>
        <p>Row <button class=late onclick="say('edited')">Edit</button></p>
        <p draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
        <p ondragover="event.preventDefault()" ondrop="say('dropped ' + event.dataTransfer.getData('text'))">Bin</p>
        <p onmousedown="window.moves = 0; window.onmousemove = () => moves++">Knob</p><p onmouseup="moves > 3 && say('slid')">End</p>
        <div id=v style="height:100px;overflow:auto;position:relative"><div style="height:3000px"></div><button id=r style="position:absolute;top:0" onclick="say('picked ' + this.textContent)">Line 0</button></div>
        <script>v.onscroll = () => { const line = Math.ceil(v.scrollTop / 100); r.style.top = line * 100 + 'px'; r.textContent = 'Line ' + line }</script>"#).await;
    site.passes(r#"Hover over Account; Click Leave; Expect "left"; Click Edit; Expect "edited"; Drag Card to Bin; Expect "dropped card"; Drag Knob to End; Expect "slid""#).await;
    site.passes(r#"Scroll to "Line 20"; Click "Line 20"; Expect "picked Line 20""#).await;
    site.fails("Click Leave", "is not on the page").await;
}

#[tokio::test]
async fn a_widget_holds_what_it_shows_not_what_its_hidden_field_does() {
    let site = site(r#"<label for=f>Fruit</label><div style="border:1px solid"><span><input id=f role=combobox style="border:0"></span><span>Cherry</span></div>
        <fieldset><legend>Smoker</legend><label><input type=radio name=s> Yes</label><label><input type=radio name=s checked> No</label></fieldset>
        <label>Due <input readonly onclick="this.readOnly = false"></label>
        <div role=combobox aria-label=Toppings onclick="l.hidden = false">Pick</div>
        <div id=l hidden role=listbox aria-multiselectable=true onclick="say('toggled')"><div role=option aria-selected=true>Ham</div></div>"#).await;
    site.passes(r#"Expect Fruit to have the value "Cherry"; Expect Smoker to have the value "No"; Type soon into Due; Select Ham from Toppings; Expect no "toggled""#).await;
    site.fails("Expect Fruit to be empty", r#"has the value "Cherry""#).await;
}

#[tokio::test]
async fn a_list_that_draws_only_some_options_is_scrolled() {
    let site = site(r#"<div role=combobox aria-label=Year onclick="l.hidden = false; draw()">Choose</div>
        <div id=l role=listbox hidden style="position:absolute;height:100px;width:100px;overflow:auto" onscroll="draw()"><div id=o style="height:2000px;box-sizing:border-box"></div></div>
        <script>function draw() { const first = Math.floor(l.scrollTop / 20); o.style.paddingTop = first * 20 + 'px';
        o.innerHTML = [0, 1, 2, 3, 4, 5].filter((n) => first + n < 100).map((n) => `<div role=option style="height:20px" onclick="say('in ' + this.textContent)">${1900 + first + n}</div>`).join('') }</script>"#).await;
    site.passes(r#"Select 1984 from Year; Expect "in 1984""#).await;
    site.fails("Select 2050 from Year", r#"has no option "2050""#).await;
}

#[tokio::test]
async fn a_controlled_field_keeps_only_what_its_script_accepts() {
    let site = site(r#"<input id=a aria-label=Name><input id=b aria-label=Stuck><script>let name = '';
        a.oninput = (event) => event.isTrusted && (name = a.value.toUpperCase()); setInterval(() => ([a.value, b.value] = [name, '']), 20)</script>"#).await;
    site.passes(r#"Type "ada king" into Name; Wait 100 ms; Expect Name to have the value "ADA KING""#).await;
    site.fails(r#"Type ada into Stuck; Wait 100 ms; Expect Stuck to have the value "ada""#, "has the value").await;
}

#[tokio::test]
async fn appending_keeps_the_text_and_a_pattern_takes_tokens_literally() {
    let site = site("<input aria-label=Code value=INV-><h1>1+1</h1><h2>11</h2>").await;
    site.passes(r#"Append 42 to Code; Remember Code as code; Expect {{code}} to match "^INV-[0-9]+$""#).await;
    site.passes(r#"Remember css=h1 as sum; If css=h1 matches "^{{sum}}$", Clear Code; Expect Code to be empty"#).await;
    site.fails(r#"Remember css=h1 as sum; Expect css=h2 to match "^{{sum}}$""#, "does not match").await;
    site.fails(r#"Expect the page not to match "[0-9]""#, "matches").await;
    site.fails(r#"Expect the page not to match "(""#, "is no regular expression").await;
}

#[tokio::test]
async fn scrolling_loads_more_and_a_count_may_have_a_bound() {
    let site = site(
        r#"<ul><li style="height:3000px">First</li></ul><p id=where>start</p><script>onscroll = () => {
            where.textContent = scrollY ? "below" : "above";
            if (scrollY > 2000 && document.querySelectorAll("li").length < 2) document.querySelector("ul").insertAdjacentHTML("beforeend", "<li>Second</li><li>Third</li>");
        }</script>"#,
    )
    .await;
    site.passes(r#"Scroll down; Expect "below"; Expect at most 1 row; Scroll up; Expect "above""#).await;
    site.passes(
        r#"Scroll to the bottom; Expect at least 2 rows; Expect fewer than 4 rows; Scroll to the top; Expect "above""#,
    )
    .await;
    site.fails("Scroll down; Expect more than 1 row", "not more than 1").await;
    site.fails("Scroll to the bottom; Expect at most 2 rows", "not at most 2").await;
    site.fails(r#"Expect at most 2 rows in the "Nowhere" table"#, "is not on the page").await;
}
