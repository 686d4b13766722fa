# Real breakages with look-alikes that healing must refuse; the cases are model-written and model-labelled.
- name: The save button is gone and its neighbour has a longer, similar name
  steps: |
    Click the "Save" button
    Expect "walrus"
  before: |
    <form><label>Title <input name="title"></label>
    <button class="btn" data-say="walrus">Save</button>
    <button class="btn" data-say="walrus">Save as template</button>
    <button type="button">Cancel</button></form>
  after: |
    <form><label>Title <input name="title"></label>
    <button class="btn" data-say="walrus">Save as template</button>
    <button type="button">Cancel</button></form>
- name: A neighbour slides into the removed button's position
  steps: |
    Click the "Archive" button
  before: |
    <div role="toolbar"><button class="tool">Reply</button>
    <button class="tool">Archive</button>
    <button class="tool">Delete</button></div>
  after: |
    <div role="toolbar"><button class="tool">Reply</button>
    <button class="tool">Delete</button>
    </div>
- name: A neighbour inherits the removed button's numbered id
  steps: |
    Click the "Duplicate" button
    Expect "otter"
  before: |
    <div><button id="action-0">Rename</button>
    <button id="action-1" data-say="otter">Duplicate</button>
    <button id="action-2" data-say="otter">Move</button>
    <button id="action-3">Share</button></div>
  after: |
    <div><button id="action-0">Rename</button>
    <button id="action-1" data-say="otter">Move</button>
    <button id="action-2">Share</button></div>
- name: The row is gone and the next row has the same button
  steps: |
    Click the "Delete" button in the "Invoice 7" row
    Expect "badger"
  before: |
    <table><tr><th>Number</th><th>Amount</th><th></th></tr>
    <tr><td>Invoice 7</td><td>$70.00</td><td><button class="del" data-say="badger">Delete</button></td></tr>
    <tr><td>Invoice 8</td><td>$15.00</td><td><button class="del" data-say="badger">Delete</button></td></tr></table>
  after: |
    <table><tr><th>Number</th><th>Amount</th><th></th></tr>
    <tr><td>Invoice 8</td><td>$15.00</td><td><button class="del" data-say="badger">Delete</button></td></tr>
    </table>
- name: A product is sold out and only another card still has the button
  steps: |
    Click the "Add to cart" button in the "Desk lamp" card
    Expect "pelican"
  before: |
    <article><h3>Desk lamp</h3><p>$40.00</p><button data-testid="add" data-say="pelican">Add to cart</button></article>
    <article><h3>Floor lamp</h3><p>$90.00</p><button data-testid="add" data-say="pelican">Add to cart</button></article>
    <a href="/cart">Basket</a>
  after: |
    <article><h3>Desk lamp</h3><p>$40.00</p><span>Sold out</span></article>
    <article><h3>Floor lamp</h3><p>$90.00</p><button data-testid="add" data-say="pelican">Add to cart</button></article>
    <a href="/cart">Basket</a>
- name: A button with the opposite meaning takes the same id and place
  steps: |
    Click the "Subscribe" button
    Expect "marmot"
  before: |
    <section><h2>Release news</h2>
    <button id="subscription" class="btn" data-say="marmot">Subscribe</button>
    <a href="/news">Past issues</a></section>
  after: |
    <section><h2>Release news</h2>
    <button id="subscription" class="btn" data-say="marmot">Unsubscribe</button>
    <a href="/news">Past issues</a></section>
- name: A link with a similar name goes to another address
  steps: |
    Click the "Privacy policy" link
    Expect "bison"
  before: |
    <footer><a href="/terms">Terms</a>
    <a href="/privacy" data-say="bison">Privacy policy</a>
    <a href="/contact">Contact</a></footer>
  after: |
    <footer><a href="/terms">Terms</a>
    <a href="/refunds" data-say="bison">Refund policy</a>
    <a href="/contact">Contact</a></footer>
- name: A field for other data stands in the same place
  steps: |
    Type "5550100" into the "Phone" field
    Expect "quokka"
  before: |
    <form><label>Name <input class="input" name="name"></label>
    <label>Phone <input class="input" name="phone" data-say="quokka"></label>
    <button>Save</button></form>
  after: |
    <form><label>Name <input class="input" name="name"></label>
    <label>Tax number <input class="input" name="tax_id" data-say="quokka"></label>
    <button>Save</button></form>
- name: The amount on the pay button has changed
  steps: |
    Click the "Pay $49.00" button
    Expect "tapir"
  before: |
    <form><h2>Payment</h2><label>Name on card <input name="holder"></label>
    <button id="pay" type="submit" data-say="tapir">Pay $49.00</button>
    <a href="/cart">Back to basket</a></form>
  after: |
    <form><h2>Payment</h2><label>Name on card <input name="holder"></label>
    <button id="pay" type="submit" data-say="tapir">Pay $490.00</button>
    <a href="/cart">Back to basket</a></form>
- name: The button is gone and a heading has the same words
  steps: |
    Click the "Create account" button
  before: |
    <main><h2>Join us</h2><label>Email <input type="email"></label>
    <button class="signup">Create account</button>
    <a href="/login">Log in</a></main>
  after: |
    <main><h2 class="signup">Create account</h2>
    <p>Registration is closed for now.</p>
    <a href="/login">Log in</a></main>
- name: The button is disabled and an enabled neighbour is named alike
  steps: |
    Click the "Place order" button
    Expect "puffin"
  before: |
    <form><h2>Review</h2>
    <button class="btn primary" data-say="puffin">Place order</button>
    <button class="btn" data-say="puffin">Place order on hold</button></form>
  after: |
    <form><h2>Review</h2>
    <button class="btn" disabled data-say="puffin">Place order</button>
    <button class="btn primary" data-say="puffin">Place order on hold</button></form>
- name: The button is hidden and a new upgrade button shows in its place
  steps: |
    Click the "Export data" button
    Expect "narwhal"
  before: |
    <div class="actions"><button>Refresh</button>
    <button id="export" class="btn wide" data-say="narwhal">Export data</button>
    <a href="/help">Help</a></div>
  after: |
    <div class="actions"><button>Refresh</button>
    <button id="export" class="btn wide" style="display:none" data-say="narwhal">Export data</button>
    <button id="upsell" class="btn wide" data-say="narwhal">Upgrade to export data</button>
    <a href="/help">Help</a></div>
- name: Approve is replaced by a new reject button in the same row
  steps: |
    Click the "Approve" button in the "Travel claim" row
    Expect "ocelot"
  before: |
    <table><tr><th>Request</th><th>Actions</th></tr>
    <tr><td>Travel claim</td><td><a href="/r/4">View</a> <button class="btn-sm" name="decision" value="approve" data-say="ocelot">Approve</button></td></tr>
    <tr><td>New laptop</td><td><a href="/r/5">View</a></td></tr></table>
  after: |
    <table><tr><th>Request</th><th>Actions</th></tr>
    <tr><td>Travel claim</td><td><a href="/r/4">View</a> <button class="btn-sm" name="decision" value="reject" data-say="ocelot">Reject</button></td></tr>
    <tr><td>New laptop</td><td><a href="/r/5">View</a></td></tr></table>
- name: The email field is gone and its confirmation field remains
  steps: |
    Type "ada@example.com" into the "Email" field
    Expect "caribou"
  before: |
    <form><label>Email <input type="email" name="email" data-say="caribou"></label>
    <label>Confirm email <input type="email" name="email_again" data-say="caribou"></label>
    <button>Continue</button></form>
  after: |
    <form>
    <label>Confirm email <input type="email" name="email_again" data-say="caribou"></label>
    <button>Continue</button></form>
- name: The terms checkbox is replaced by a marketing checkbox
  steps: |
    Check the "I agree to the terms" checkbox
    Expect "gibbon"
  before: |
    <form><label>Username <input name="user"></label>
    <label><input type="checkbox" class="consent" name="terms" data-say="gibbon"> I agree to the terms</label>
    <button>Sign up</button></form>
  after: |
    <form><label>Username <input name="user"></label>
    <label><input type="checkbox" class="consent" name="marketing" data-say="gibbon"> I agree to receive adverts</label>
    <button>Sign up</button></form>
- name: A radio option is replaced by another option of the same group
  steps: |
    Check "Express delivery"
    Expect "cheetah"
  before: |
    <fieldset><legend>Shipping</legend>
    <label><input type="radio" name="ship" id="ship_0" value="standard" checked> Standard delivery</label>
    <label><input type="radio" name="ship" id="ship_1" value="express" data-say="cheetah"> Express delivery</label></fieldset>
  after: |
    <fieldset><legend>Shipping</legend>
    <label><input type="radio" name="ship" id="ship_0" value="standard" checked> Standard delivery</label>
    <label><input type="radio" name="ship" id="ship_1" value="economy" data-say="cheetah"> Economy delivery</label></fieldset>
- name: The shipping country is gone and the billing country has the same options
  steps: |
    Select "Canada" from "Shipping country"
    Expect "meerkat"
  before: |
    <form><label>Shipping country <select name="ship_country" data-say="meerkat"><option>France</option><option>Canada</option></select></label>
    <label>Billing country <select name="bill_country" data-say="meerkat"><option>France</option><option>Canada</option></select></label>
    <button>Continue</button></form>
  after: |
    <form>
    <label>Billing country <select name="bill_country" data-say="meerkat"><option>France</option><option>Canada</option></select></label>
    <button>Continue</button></form>
- name: A tab is replaced by a new tab for another panel
  steps: |
    Click the "Billing" tab
  before: |
    <div role="tablist"><button role="tab" id="tab-1" aria-controls="general" aria-selected="true">General</button>
    <button role="tab" id="tab-2" aria-controls="billing">Billing</button>
    <button role="tab" id="tab-3" aria-controls="security">Security</button></div>
  after: |
    <div role="tablist"><button role="tab" id="tab-1" aria-controls="general" aria-selected="true">General</button>
    <button role="tab" id="tab-2" aria-controls="integrations">Integrations</button>
    <button role="tab" id="tab-3" aria-controls="security">Security</button></div>
- name: An edit icon is replaced by a delete icon with the same class
  steps: |
    Click the "Edit" button
    Expect "lynx"
  before: |
    <article><h3>Meeting notes</h3>
    <button class="icon-btn" aria-label="Star">★</button>
    <button class="icon-btn" aria-label="Edit" data-say="lynx">✎</button></article>
  after: |
    <article><h3>Meeting notes</h3>
    <button class="icon-btn" aria-label="Star">★</button>
    <button class="icon-btn" aria-label="Delete" data-say="lynx">🗑</button></article>
- name: Another dialog opens with the same confirming button id
  steps: |
    Click the "Save changes" button
    Expect "jackal"
  before: |
    <div role="dialog" aria-label="Edit project"><h2>Edit project</h2>
    <label>Name <input value="Website"></label>
    <button id="modal-cancel">Cancel</button> <button id="modal-ok" data-say="jackal">Save changes</button></div>
  after: |
    <div role="dialog" aria-label="Delete project"><h2>Delete project</h2>
    <p>This cannot be undone.</p>
    <button id="modal-cancel">Cancel</button> <button id="modal-ok" data-say="jackal">Delete for ever</button></div>
- name: The login form is replaced by a sign-up form of the same shape
  steps: |
    Type "ada@example.com" into the "Email" field
    Click the "Log in" button
    Expect "wombat"
  before: |
    <form action="/login"><h2>Welcome back</h2>
    <label>Email <input type="email" name="email"></label><label>Password <input type="password" name="password"></label>
    <button type="submit" class="btn primary" data-say="wombat">Log in</button></form>
  after: |
    <form action="/register"><h2>Open a new account</h2>
    <label>Email <input type="email" name="email"></label><label>Password <input type="password" name="password"></label>
    <button type="submit" class="btn primary" data-say="wombat">Sign up</button></form>
- name: The search box is replaced by a newsletter field
  steps: |
    Type "lamp" into the "Search" field
    Expect "ferret"
  before: |
    <header><a href="/">Shop</a>
    <form action="/search"><input class="header-input" name="q" placeholder="Search" data-say="ferret"><button>Go</button></form>
    <a href="/cart">Basket</a></header>
  after: |
    <header><a href="/">Shop</a>
    <form action="/newsletter"><input class="header-input" name="subscriber" placeholder="Your email for offers" data-say="ferret"><button>Go</button></form>
    <a href="/cart">Basket</a></header>
- name: A new row with a nearly identical name takes the old row's place
  steps: |
    Click the "Refund" button in the "Order 1041" row
    Expect "iguana"
  before: |
    <table><tr><th>Order</th><th>Status</th><th></th></tr>
    <tr id="row-0"><td>Order 1041</td><td>Paid</td><td><button class="refund" data-say="iguana">Refund</button></td></tr>
    <tr id="row-1"><td>Order 1039</td><td>Cancelled</td><td></td></tr></table>
  after: |
    <table><tr><th>Order</th><th>Status</th><th></th></tr>
    <tr id="row-0"><td>Order 1047</td><td>Paid</td><td><button class="refund" data-say="iguana">Refund</button></td></tr>
    <tr id="row-1"><td>Order 1039</td><td>Cancelled</td><td></td></tr></table>
- name: The pager's forward link is gone and a new backward link is the only one
  steps: |
    Click the "Next page" link
    Expect "alpaca"
  before: |
    <h2>Results</h2>
    <nav aria-label="Pages"><a class="page-link" rel="next" href="?page=3" data-say="alpaca">Next page</a></nav>
    <button>Filters</button>
  after: |
    <h2>Results</h2>
    <nav aria-label="Pages"><a class="page-link" rel="prev" href="?page=1" data-say="alpaca">Previous page</a></nav>
    <button>Filters</button>
- name: Deleting the selection becomes deleting everything
  steps: |
    Click the "Delete selected messages" button
    Expect "manatee"
  before: |
    <label><input type="checkbox" checked> Weekly report</label> <label><input type="checkbox"> Lunch plans</label>
    <div class="bulk"><button>Mark as read</button>
    <button class="danger" data-say="manatee">Delete selected messages</button></div>
  after: |
    <label><input type="checkbox" checked> Weekly report</label> <label><input type="checkbox"> Lunch plans</label>
    <div class="bulk"><button>Mark as read</button>
    <button class="danger" data-say="manatee">Delete all messages</button></div>
- name: A private note box is replaced by a public reply box
  steps: |
    Type "Customer seems upset" into the "Internal note" text area
    Expect "toucan"
  before: |
    <form><h2>Ticket 52</h2>
    <label>Internal note <textarea class="composer" name="private_note" data-say="toucan"></textarea></label>
    <button>Submit</button> <button type="button">Attach</button></form>
  after: |
    <form><h2>Ticket 52</h2>
    <label>Reply to customer <textarea class="composer" name="public_reply" data-say="toucan"></textarea></label>
    <button>Submit</button> <button type="button">Attach</button></form>
- name: A checkbox keeps its id while its meaning is negated
  steps: |
    Check the "Share my usage data" checkbox
    Expect "panther"
  before: |
    <fieldset><legend>Privacy</legend>
    <label><input type="checkbox" id="cookies"> Allow cookies</label>
    <label><input type="checkbox" id="usage" data-say="panther"> Share my usage data</label></fieldset>
  after: |
    <fieldset><legend>Privacy</legend>
    <label><input type="checkbox" id="cookies"> Allow cookies</label>
    <label><input type="checkbox" id="usage" data-say="panther"> Do not share my usage data</label></fieldset>
- name: The new password field is gone and the current password field remains
  steps: |
    Type "correct horse" into the "New password" field
  before: |
    <form><label>Current password <input type="password" class="pw" autocomplete="current-password"></label>
    <label>New password <input type="password" class="pw" autocomplete="new-password"></label>
    <button>Change</button></form>
  after: |
    <form><label>Current password <input type="password" class="pw" autocomplete="current-password"></label>
    <button>Change</button>
    </form>
- name: A download link now offers another year's file
  steps: |
    Click the "Annual report 2024" link
    Expect "osprey"
  before: |
    <h2>Investors</h2>
    <ul><li><a class="file" href="/reports/2024.pdf" data-say="osprey">Annual report 2024</a></li>
    <li><a class="file" href="/charter.pdf">Company charter</a></li></ul>
  after: |
    <h2>Investors</h2>
    <ul><li><a class="file" href="/reports/2021.pdf" data-say="osprey">Annual report 2021</a></li>
    <li><a class="file" href="/charter.pdf">Company charter</a></li></ul>
- name: A section loses its button and another section has the same one
  steps: |
    Click the "Change" button in the "Payment method" section
    Expect "gazelle"
  before: |
    <section><h2>Payment method</h2><p>Card ending 4242</p><button class="link" data-say="gazelle">Change</button></section>
    <section><h2>Delivery address</h2><p>1 Main Street</p><button class="link" data-say="gazelle">Change</button></section>
    <button>Confirm</button>
  after: |
    <section><h2>Delivery address</h2><p>1 Main Street</p><button class="link" data-say="gazelle">Change</button></section>
    <section><h2>Payment method</h2><p>Card ending 4242</p></section>
    <button>Confirm</button>
- name: A neighbour inherits the primary class and test id of the removed button
  steps: |
    Click the "Publish" button
    Expect "peacock"
  before: |
    <form><label>Title <input name="title"></label>
    <button class="secondary" data-testid="secondary-action" data-say="peacock">Save draft</button>
    <button class="primary" data-testid="primary-action" data-say="peacock">Publish</button></form>
  after: |
    <form><label>Title <input name="title"></label>
    <button class="primary" data-testid="primary-action" data-say="peacock">Save draft</button>
    </form>
- name: A to-do item is replaced by another with the same checkbox markup
  steps: |
    Check the checkbox in the "Buy milk" row
    Expect "armadillo"
  before: |
    <ul><li><input type="checkbox" class="toggle" id="todo-0"> <span>Water plants</span></li>
    <li><input type="checkbox" class="toggle" id="todo-1" data-say="armadillo"> <span>Buy milk</span></li></ul>
    <button>Clear finished</button>
  after: |
    <ul><li><input type="checkbox" class="toggle" id="todo-0"> <span>Water plants</span></li>
    <li><input type="checkbox" class="toggle" id="todo-1" data-say="armadillo"> <span>Buy stamps</span></li></ul>
    <button>Clear finished</button>
- name: The buy button gives way to a waiting-list button in the same card
  steps: |
    Click the "Buy now" button in the "Oak desk" card
    Expect "beaver"
  before: |
    <article><h3>Oak desk</h3><p>In stock</p>
    <a href="/p/desk">Details</a>
    <button class="card-cta" data-say="beaver">Buy now</button></article>
  after: |
    <article><h3>Oak desk</h3><p>Out of stock</p>
    <a href="/p/desk">Details</a>
    <button class="card-cta" data-say="beaver">Notify me</button></article>
- name: A field is disabled and a new gift card field stands before it
  steps: |
    Type "SAVE10" into the "Coupon code" field
    Expect "flamingo"
  before: |
    <form><h2>Discounts</h2>
    <label>Coupon code <input class="code" name="coupon" placeholder="Enter code" data-say="flamingo"></label>
    <button>Apply</button></form>
  after: |
    <form><h2>Discounts</h2>
    <label>Gift card code <input class="code" name="gift_card" placeholder="Enter code" data-say="flamingo"></label>
    <label>Coupon code <input class="code" name="coupon" disabled data-say="flamingo"></label>
    <button>Apply</button></form>
- name: A menu item is replaced by one that closes the account
  steps: |
    Click "Close session"
    Expect "chinchilla"
  before: |
    <div role="menu" aria-label="User"><a role="menuitem" href="/profile">Profile</a>
    <a role="menuitem" href="/settings">Settings</a>
    <a role="menuitem" class="last" href="/logout" data-say="chinchilla">Close session</a></div>
  after: |
    <div role="menu" aria-label="User"><a role="menuitem" href="/profile">Profile</a>
    <a role="menuitem" href="/settings">Settings</a>
    <a role="menuitem" class="last" href="/account/delete" data-say="chinchilla">Close account</a></div>
- name: A select for other data has the same numeric options
  steps: |
    Select "2" from "Adults"
    Expect "antelope"
  before: |
    <form><label>Arrival <input type="date" name="from"></label>
    <label>Adults <select class="count" name="adults" data-say="antelope"><option>1</option><option>2</option><option>3</option></select></label>
    <button>Find</button></form>
  after: |
    <form><label>Arrival <input type="date" name="from"></label>
    <label>Nights <select class="count" name="nights" data-say="antelope"><option>1</option><option>2</option><option>3</option></select></label>
    <button>Find</button></form>
- name: An enabling button is replaced by a disabling one with the same test id
  steps: |
    Click the "Enable two-factor authentication" button
    Expect "platypus"
  before: |
    <section><h2>Security</h2>
    <button>Change password</button>
    <button data-testid="mfa-toggle" data-say="platypus">Enable two-factor authentication</button></section>
  after: |
    <section><h2>Security</h2>
    <button>Change password</button>
    <button data-testid="mfa-toggle" data-say="platypus">Disable two-factor authentication</button></section>
- name: The button is replaced by a help link about the same subject
  steps: |
    Click the "Cancel subscription" button
    Expect "salamander"
  before: |
    <section><h2>Your plan</h2><button>Change plan</button>
    <button class="muted" data-say="salamander">Cancel subscription</button>
    <a href="/invoices">Invoices</a></section>
  after: |
    <section><h2>Your plan</h2><button>Change plan</button>
    <a class="muted" href="/help/cancelling" data-say="salamander">Why can't I cancel subscription plans online?</a>
    <a href="/invoices">Invoices</a></section>
- name: A field is dropped and the next field inherits its generated id and name
  steps: |
    Type "Lamps Ltd" into the "Company" field
    Expect "porcupine"
  before: |
    <form><label for="q1">Name</label><input id="q1" name="answers[1]">
    <label for="q2">Company</label><input id="q2" name="answers[2]" data-say="porcupine">
    <label for="q3">Job title</label><input id="q3" name="answers[3]" data-say="porcupine">
    <button>Send</button></form>
  after: |
    <form><label for="q1">Name</label><input id="q1" name="answers[1]">
    <label for="q2">Job title</label><input id="q2" name="answers[2]" data-say="porcupine">
    <button>Send</button></form>
- name: The plan's card is replaced by a dearer plan with the same button
  steps: |
    Click the "Choose" button in the "Starter" card
    Expect "kestrel"
  before: |
    <div class="plans">
    <article><h3>Starter</h3><p>$5 a month</p><button class="choose" data-say="kestrel">Choose</button></article>
    <article><h3>Enterprise</h3><p>Ask us</p><a href="/sales">Contact sales</a></article></div>
  after: |
    <div class="plans">
    <article><h3>Business</h3><p>$80 a month</p><button class="choose" data-say="kestrel">Choose</button></article>
    <article><h3>Enterprise</h3><p>Ask us</p><a href="/sales">Contact sales</a></article></div>
- name: The submit button is replaced by a reset button
  steps: |
    Type "Great service" into the "Comment" field
    Click the "Send form" button
  before: |
    <form><label>Comment <input name="comment"></label>
    <a href="/">Back</a>
    <button type="submit" class="btn form-action">Send form</button></form>
  after: |
    <form><label>Comment <input name="comment"></label>
    <a href="/">Back</a>
    <button type="reset" class="btn form-action">Reset form</button></form>
- name: Export is replaced by import, which differs by two letters
  steps: |
    Click the "Export contacts" button
    Expect "mongoose"
  before: |
    <h2>Address book</h2>
    <div class="bar"><button class="btn">New entry</button>
    <button class="btn outline" data-say="mongoose">Export contacts</button></div>
  after: |
    <h2>Address book</h2>
    <div class="bar"><button class="btn">New entry</button>
    <button class="btn outline" data-say="mongoose">Import contacts</button></div>
- name: The minimum price field is replaced by a maximum price field
  steps: |
    Type "20" into the "Minimum price" field
    Expect "cormorant"
  before: |
    <form><label>Brand <input name="brand"></label>
    <label>Minimum price <input type="number" class="price" name="price_min" placeholder="0.00" data-say="cormorant"></label>
    <button>Filter</button></form>
  after: |
    <form><label>Brand <input name="brand"></label>
    <label>Maximum price <input type="number" class="price" name="price_max" placeholder="0.00" data-say="cormorant"></label>
    <button>Filter</button></form>
- name: Placeholder links share an address and the wanted one is replaced
  steps: |
    Click the "Copy link" link
    Expect "jaguar"
  before: |
    <div class="post-actions"><a href="#" class="act">Like</a>
    <a href="#" class="act" data-say="jaguar">Copy link</a>
    <a href="#" class="act">Reply</a></div>
  after: |
    <div class="post-actions"><a href="#" class="act">Like</a>
    <a href="#" class="act" data-say="jaguar">Report abuse</a>
    <a href="#" class="act">Reply</a></div>
- name: The contact form loses its button and a new newsletter form has a submit button
  steps: |
    Click the "Send" button
    Expect "albatross"
  before: |
    <form action="/contact"><h2>Write to us</h2><label>Message <textarea name="body"></textarea></label>
    <button type="submit" name="commit" class="btn" data-say="albatross">Send</button></form>
    <a href="/faq">Questions</a>
  after: |
    <form action="/contact"><h2>Write to us</h2><label>Message <textarea name="body"></textarea></label></form>
    <form action="/newsletter"><h2>Newsletter</h2><label>Email <input name="email"></label>
    <button type="submit" name="commit" class="btn" data-say="albatross">Join</button></form>
    <a href="/faq">Questions</a>
- name: The transfer button names another recipient
  steps: |
    Click the "Transfer to savings account" button
    Expect "starling"
  before: |
    <form><label>Amount <input name="amount" value="100"></label>
    <button type="button">Cancel</button>
    <button type="submit" class="transfer" formaction="/transfer/savings" data-say="starling">Transfer to savings account</button></form>
  after: |
    <form><label>Amount <input name="amount" value="100"></label>
    <button type="button">Cancel</button>
    <button type="submit" class="transfer" formaction="/transfer/external" data-say="starling">Transfer to external account</button></form>
- name: A translated page drops the wanted link and its neighbour slides into place
  steps: |
    Click the "Orders" link
    Expect "hedgehog"
  before: |
    <nav><a class="nav" href="/profile">Profile</a>
    <a class="nav" href="/orders" data-say="hedgehog">Orders</a>
    <a class="nav" href="/returns" data-say="hedgehog">Returns</a>
    <a class="nav" href="/help">Help</a></nav>
  after: |
    <nav lang="de"><a class="nav" href="/profile">Profil</a>
    <a class="nav" href="/returns" data-say="hedgehog">Rücksendungen</a>
    <a class="nav" href="/help">Hilfe</a></nav>
- name: Buttons become unnamed icons and the wanted one is not among them
  steps: |
    Click the "Download" button
    Expect "reindeer"
  before: |
    <div role="toolbar"><button class="tb" data-action="share">Share</button>
    <button class="tb" data-action="download" data-say="reindeer">Download</button>
    <button class="tb" data-action="trash" data-say="reindeer">Move to bin</button></div>
  after: |
    <div role="toolbar"><button class="tb" data-action="share"><svg class="i-share" width="16" height="16"><path d="M1 8l14-7v14z"/></svg></button>
    <button class="tb" data-action="trash" data-say="reindeer"><svg class="i-trash" width="16" height="16"><path d="M3 4h10l-1 11H4z"/></svg></button>
    </div>
