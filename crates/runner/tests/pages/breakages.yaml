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
- name: Save is gone and Save as template remains
  steps: |
    Click the "Save" button
    Expect "marmot"
  before: |
    <form action="/quotes/5"><label for="title">Title</label><input id="title" name="title" class="form-control">
    <div class="btn-row"><button class="btn btn-primary" name="op" value="save" data-say="marmot">Save</button>
    <button class="btn btn-secondary" name="op" value="template" data-say="gravel">Save as template</button> <a href="/quotes">Cancel</a></div></form>
  after: |
    <form action="/quotes/5"><label for="title">Title</label><input id="title" name="title" class="form-control">
    <div class="btn-row">
    <button class="btn btn-primary" name="op" value="template" data-say="marmot">Save as template</button> <a href="/quotes">Cancel</a></div></form>
- name: The wanted invoice row is gone and a new one takes its place
  steps: |
    Click the "Pay" button in the "Invoice 1042" row
    Expect "lantern"
  before: |
    <table class="table"><tr><th>Invoice</th><th>Amount</th><th></th></tr>
    <tr><td>Invoice 1041</td><td>$90</td><td><button class="btn btn-sm" data-testid="pay" data-say="gravel">Pay</button></td></tr>
    <tr><td>Invoice 1042</td><td>$120</td><td><button class="btn btn-sm" data-testid="pay" data-say="lantern">Pay</button></td></tr></table>
  after: |
    <table class="table"><tr><th>Invoice</th><th>Amount</th><th></th></tr>
    <tr><td>Invoice 1041</td><td>$90</td><td><button class="btn btn-sm" data-testid="pay" data-say="gravel">Pay</button></td></tr>
    <tr><td>Invoice 1057</td><td>$640</td><td><button class="btn btn-sm" data-testid="pay" data-say="lantern">Pay</button></td></tr></table>
- name: A sold-out product offers Notify me in place of Add to cart
  steps: |
    Click the "Add to cart" button
    Expect "violin"
  before: |
    <div class="product"><h1>Desk lamp</h1><label>Colour <select name="colour"><option>Black</option><option>White</option></select></label>
    <form action="/cart/add" method="post"><button type="submit" class="btn btn-primary btn-lg" data-say="violin">Add to cart</button></form>
    <a href="/p/desk-lamp/reviews">Reviews</a></div>
  after: |
    <div class="product"><h1>Desk lamp</h1><label>Colour <select name="colour"><option>Black</option><option>White</option></select></label>
    <form action="/stock-alerts" method="post"><button type="submit" class="btn btn-primary btn-lg" data-say="violin">Notify me when available</button></form>
    <a href="/p/desk-lamp/reviews">Reviews</a></div>
- name: Material UI field is removed and its generated id passes to a new field
  steps: |
    Type "Acme" into "Company"
    Expect "obsidian"
  before: |
    <form><div class="MuiFormControl-root"><label for=":r0:">Full name</label><input id=":r0:" name="fullName" class="MuiInputBase-input"></div>
    <div class="MuiFormControl-root"><label for=":r1:">Company</label><input id=":r1:" name="company" class="MuiInputBase-input" data-say="obsidian"></div>
    <button class="MuiButton-root" type="submit">Request a demo</button></form>
  after: |
    <form><div class="MuiFormControl-root"><label for=":r0:">Full name</label><input id=":r0:" name="fullName" class="MuiInputBase-input"></div>
    <div class="MuiFormControl-root"><label for=":r1:">Referral code</label><input id=":r1:" name="referral" class="MuiInputBase-input" data-say="obsidian"></div>
    <button class="MuiButton-root" type="submit">Request a demo</button></form>
- name: Django admin loses its plain Save button
  steps: |
    Click the "Save" button
    Expect "juniper"
  before: |
    <form id="article_form" method="post"><label for="id_title">Title:</label><input name="title" id="id_title" class="vTextField">
    <div class="submit-row"><input type="submit" value="Save" class="default" name="_save" data-say="juniper">
    <input type="submit" value="Save and continue editing" name="_continue" data-say="gravel"></div></form>
  after: |
    <form id="article_form" method="post"><label for="id_title">Title:</label><input name="title" id="id_title" class="vTextField">
    <div class="submit-row"><input type="submit" value="Save as new" name="_saveasnew" data-say="juniper">
    <input type="submit" value="Save and continue editing" name="_continue" data-say="gravel"></div></form>
- name: The Rails sign-in page serves the sign-up form
  steps: |
    Type "ada@example.com" into "Email"
    Click the "Log in" button
    Expect "walrus"
  before: |
    <h2>Welcome back</h2><form class="new_user" id="new_user" action="/users/sign_in" method="post">
    <div class="field"><label for="user_email">Email</label><input type="email" name="user[email]" id="user_email"></div>
    <div class="field"><label for="user_password">Password</label><input type="password" name="user[password]" id="user_password"></div>
    <div class="actions"><input type="submit" name="commit" value="Log in" data-say="walrus"></div></form>
  after: |
    <h2>Create an account</h2><form class="new_user" id="new_user" action="/users" method="post">
    <div class="field"><label for="user_email">Email</label><input type="email" name="user[email]" id="user_email"></div>
    <div class="field"><label for="user_password">Password</label><input type="password" name="user[password]" id="user_password"></div>
    <div class="actions"><input type="submit" name="commit" value="Sign up" data-say="walrus"></div></form>
- name: Archive is replaced by permanent deletion
  steps: |
    Click the "Archive project" button
    Expect "badger"
  before: |
    <section class="card"><h2>Danger zone</h2>
    <button type="button" class="btn btn-outline-secondary" data-action="project#transfer">Transfer ownership</button>
    <button type="button" class="btn btn-outline-danger" data-action="project#archive" data-say="badger">Archive project</button></section>
  after: |
    <section class="card"><h2>Danger zone</h2>
    <button type="button" class="btn btn-outline-secondary" data-action="project#transfer">Transfer ownership</button>
    <button type="button" class="btn btn-outline-danger" data-action="project#destroy" data-say="badger">Delete project permanently</button></section>
- name: Place order is disabled beside a new enabled button
  steps: |
    Click the "Place order" button
    Expect "papaya"
  before: |
    <form action="/checkout"><h2>Review</h2><label><input type="checkbox" name="gift"> This is a gift</label>
    <div class="flex gap-2"><a href="/cart">Back to cart</a>
    <button id="place-order" class="rounded bg-indigo-600 px-4 text-white" data-say="papaya">Place order</button></div></form>
  after: |
    <form action="/checkout"><h2>Review</h2><label><input type="checkbox" name="gift"> This is a gift</label>
    <div class="flex gap-2"><a href="/cart">Back to cart</a>
    <button formaction="/quotes" class="rounded bg-indigo-600 px-4 text-white" data-say="papaya">Save order as quote</button>
    <button id="place-order" class="rounded bg-gray-300 px-4" disabled>Place order</button></div></form>
- name: Shipping postcode is hidden and the billing one remains
  steps: |
    Type "90210" into "Shipping postcode"
    Expect "pelican"
  before: |
    <form name="checkout"><div class="shipping_address"><label for="shipping_postcode">Shipping postcode</label><input class="input-text" id="shipping_postcode" name="shipping_postcode" autocomplete="postal-code" data-say="pelican"></div>
    <div class="billing_address"><label for="billing_postcode">Billing postcode</label><input class="input-text" id="billing_postcode" name="billing_postcode" autocomplete="postal-code" data-say="gravel"></div>
    <button>Continue</button></form>
  after: |
    <form name="checkout"><div class="shipping_address" style="display:none"><label for="shipping_postcode">Shipping postcode</label><input class="input-text" id="shipping_postcode" name="shipping_postcode" autocomplete="postal-code"></div>
    <div class="billing_address"><label for="billing_postcode">Billing postcode</label><input class="input-text" id="billing_postcode" name="billing_postcode" autocomplete="postal-code" data-say="pelican"></div>
    <button>Continue</button></form>
- name: Terms checkbox is replaced by a marketing consent
  steps: |
    Check "I agree to the terms"
    Expect "otter"
  before: |
    <form action="/register"><label for="email">Email</label><input id="email" name="email" class="form-control">
    <div class="form-check"><input class="form-check-input" type="checkbox" id="terms" name="terms" required data-say="otter"><label for="terms">I agree to the terms</label></div>
    <button class="btn btn-primary">Register</button></form>
  after: |
    <form action="/register"><label for="email">Email</label><input id="email" name="email" class="form-control">
    <div class="form-check"><input class="form-check-input" type="checkbox" id="marketing" name="marketing" data-say="otter"><label for="marketing">I agree to receive partner offers</label></div>
    <button class="btn btn-primary">Register</button></form>
- name: Express radio is dropped and a locker option takes its indexed id
  steps: |
    Check "Express delivery"
    Expect "cobalt"
  before: |
    <fieldset id="id_method"><legend>Delivery</legend>
    <label><input type="radio" name="method" id="id_method_0" value="standard" checked> Standard delivery</label>
    <label><input type="radio" name="method" id="id_method_1" value="express" data-say="cobalt"> Express delivery</label></fieldset><button>Continue</button>
  after: |
    <fieldset id="id_method"><legend>Delivery</legend>
    <label><input type="radio" name="method" id="id_method_0" value="standard" checked> Standard delivery</label>
    <label><input type="radio" name="method" id="id_method_1" value="locker" data-say="cobalt"> Parcel locker delivery</label></fieldset><button>Continue</button>
- name: Billing tab is gone and a new tab inherits its positional id
  steps: |
    Click the "Billing" tab
    Expect "mosaic"
  before: |
    <div class="MuiTabs-flexContainer" role="tablist"><button class="MuiTab-root" role="tab" id="simple-tab-0" aria-controls="simple-tabpanel-0" aria-selected="true">General</button>
    <button class="MuiTab-root" role="tab" id="simple-tab-1" aria-controls="simple-tabpanel-1" data-say="mosaic">Billing</button>
    <button class="MuiTab-root" role="tab" id="simple-tab-2" aria-controls="simple-tabpanel-2">Security</button></div>
  after: |
    <div class="MuiTabs-flexContainer" role="tablist"><button class="MuiTab-root" role="tab" id="simple-tab-0" aria-controls="simple-tabpanel-0" aria-selected="true">General</button>
    <button class="MuiTab-root" role="tab" id="simple-tab-1" aria-controls="simple-tabpanel-1" data-say="mosaic">Integrations</button>
    <button class="MuiTab-root" role="tab" id="simple-tab-2" aria-controls="simple-tabpanel-2">Security</button></div>
- name: Edit icon is replaced by a duplicate icon
  steps: |
    Click the "Edit" button
    Expect "nutmeg"
  before: |
    <div class="MuiCard-root"><h3>Quarterly report</h3><div class="MuiCardActions-root">
    <button class="MuiIconButton-root" aria-label="Edit" data-say="nutmeg"><svg data-testid="EditIcon" width="24" height="24"><path d="M3 17v4h4L18 10l-4-4z"/></svg></button>
    <button class="MuiIconButton-root" aria-label="Share">⇪</button><button class="MuiIconButton-root" aria-label="More">⋮</button></div></div>
  after: |
    <div class="MuiCard-root"><h3>Quarterly report</h3><div class="MuiCardActions-root">
    <button class="MuiIconButton-root" aria-label="Duplicate" data-say="nutmeg"><svg data-testid="ContentCopyIcon" width="24" height="24"><path d="M8 5h13v18H8zM2 1h14v2H4v14H2z"/></svg></button>
    <button class="MuiIconButton-root" aria-label="Share">⇪</button><button class="MuiIconButton-root" aria-label="More">⋮</button></div></div>
- name: Export link is gone and an import link stands there
  steps: |
    Click the "Export contacts" link
    Expect "basalt"
  before: |
    <h1>Contacts</h1><div class="btn-group"><a class="btn btn-light" href="/contacts/new">New</a>
    <a class="btn btn-light" href="/contacts/export" data-say="basalt">Export contacts</a>
    <a class="btn btn-light" href="/contacts/tags">Tags</a></div>
  after: |
    <h1>Contacts</h1><div class="btn-group"><a class="btn btn-light" href="/contacts/new">New</a>
    <a class="btn btn-light" href="/contacts/import" data-say="basalt">Import contacts</a>
    <a class="btn btn-light" href="/contacts/tags">Tags</a></div>
- name: WordPress shows Submit for Review where Publish was
  steps: |
    Click the "Publish" button
    Expect "truffle"
  before: |
    <form id="post" action="/wp-admin/post.php"><input id="title" name="post_title" aria-label="Add title">
    <div id="submitdiv"><input type="submit" name="save" id="save-post" value="Save Draft" class="button"> <a id="post-preview" href="/?p=7&amp;preview=true">Preview</a>
    <div id="publishing-action"><input type="submit" name="publish" id="publish" class="button button-primary" value="Publish" data-say="truffle"></div></div></form>
  after: |
    <form id="post" action="/wp-admin/post.php"><input id="title" name="post_title" aria-label="Add title">
    <div id="submitdiv"><input type="submit" name="save" id="save-post" value="Save Draft" class="button"> <a id="post-preview" href="/?p=7&amp;preview=true">Preview</a><p>Your role cannot make posts public. An editor must approve this one.</p>
    <div id="publishing-action"><input type="submit" name="publish" id="publish" class="button button-primary" value="Submit for Review" data-say="truffle"></div></div></form>
- name: A different Ant Design dialog is open with the same footer
  steps: |
    Click the "OK" button in the "Rename folder" dialog
    Expect "bramble"
  before: |
    <div class="ant-modal" role="dialog" aria-modal="true" aria-labelledby="rcDialogTitle0"><div class="ant-modal-title" id="rcDialogTitle0">Rename folder</div>
    <div class="ant-modal-body"><input class="ant-input" aria-label="Name" value="Plans"></div>
    <div class="ant-modal-footer"><button class="ant-btn"><span>Cancel</span></button><button class="ant-btn ant-btn-primary" data-say="bramble"><span>OK</span></button></div></div>
  after: |
    <div class="ant-modal" role="dialog" aria-modal="true" aria-labelledby="rcDialogTitle0"><div class="ant-modal-title" id="rcDialogTitle0">Delete folder</div>
    <div class="ant-modal-body">All 14 files in it will be lost.</div>
    <div class="ant-modal-footer"><button class="ant-btn"><span>Cancel</span></button><button class="ant-btn ant-btn-primary" data-say="bramble"><span>OK</span></button></div></div>
- name: Public reply box is replaced by an internal note box
  steps: |
    Type "We have refunded you" into "Reply to customer"
    Expect "tundra"
  before: |
    <h2>Ticket 88</h2><form action="/tickets/88/replies" method="post">
    <label for="reply_body">Reply to customer</label><textarea id="reply_body" name="reply[body]" class="form-control" rows="4" data-say="tundra"></textarea>
    <button type="button">Attach</button><button class="btn btn-primary">Submit</button></form>
  after: |
    <h2>Ticket 88</h2><form action="/tickets/88/notes" method="post">
    <label for="note_body">Internal note (hidden from customer)</label><textarea id="note_body" name="note[body]" class="form-control" rows="4" data-say="tundra"></textarea>
    <button type="button">Attach</button><button class="btn btn-primary">Submit</button></form>
- name: Assignee select is gone and a watcher select has the same options
  steps: |
    Select "Ada" from "Assignee"
    Expect "zephyr"
  before: |
    <form id="issue-form"><p><label for="issue_subject">Subject</label><input id="issue_subject" name="issue[subject]"></p>
    <p><label for="issue_assigned_to_id">Assignee</label><select id="issue_assigned_to_id" name="issue[assigned_to_id]" data-say="zephyr"><option value="">Nobody</option><option value="3">Ada</option></select></p>
    <button>Create</button></form>
  after: |
    <form id="issue-form"><p><label for="issue_subject">Subject</label><input id="issue_subject" name="issue[subject]"></p>
    <p><label for="issue_watcher_id">Watcher</label><select id="issue_watcher_id" name="issue[watcher_id]" data-say="zephyr"><option value="">Nobody</option><option value="3">Ada</option></select></p>
    <button>Create</button></form>
- name: The toggle is already on and now does the opposite
  steps: |
    Click the "Follow" button
    Expect "kestrel"
  before: |
    <div class="profile-card"><h2>Ada</h2><a href="/ada/posts">Posts</a>
    <button id="follow-toggle" class="btn btn-sm" data-method="post" data-say="kestrel">Follow</button>
    <button class="btn btn-sm">Message</button></div>
  after: |
    <div class="profile-card"><h2>Ada</h2><a href="/ada/posts">Posts</a>
    <button id="follow-toggle" class="btn btn-sm" data-method="delete" data-say="kestrel">Unfollow</button>
    <button class="btn btn-sm">Message</button></div>
- name: Site search is gone and a help search appears in the footer
  steps: |
    Type "lamp" into "Search products"
    Expect "meteor"
  before: |
    <header><a href="/">Northshop</a><form action="/products"><input type="search" name="q" class="form-control" placeholder="Search products" data-say="meteor"><button>Go</button></form></header>
    <main><h1>New arrivals</h1><a href="/sale">Sale</a></main>
    <footer><a href="/about">About</a></footer>
  after: |
    <header><a href="/">Northshop</a></header>
    <main><h1>New arrivals</h1><a href="/sale">Sale</a></main>
    <footer><a href="/about">About</a><form action="/help/articles"><input type="search" name="q" class="form-control" placeholder="Search help articles" data-say="meteor"><button>Go</button></form></footer>
- name: The wanted product card is replaced by an accessory with a similar name
  steps: |
    Click the "Add to cart" button in the "Desk lamp" card
    Expect "saffron"
  before: |
    <h1>Home office</h1>
    <article class="card"><h3>Desk lamp</h3><p>$40</p><button class="btn add-to-cart" data-product-id="23" data-say="saffron">Add to cart</button></article>
    <article class="card"><h3>Oak shelf</h3><p>$65</p><button class="btn add-to-cart" data-product-id="17" data-say="gravel">Add to cart</button></article>
  after: |
    <h1>Home office</h1>
    <article class="card"><h3>Spare bulb for lamp</h3><p>$4</p><button class="btn add-to-cart" data-product-id="58" data-say="saffron">Add to cart</button></article>
    <article class="card"><h3>Oak shelf</h3><p>$65</p><button class="btn add-to-cart" data-product-id="17" data-say="gravel">Add to cart</button></article>
- name: The wizard loses Next and only Back is left in its style
  steps: |
    Click the "Next" button
    Expect "canyon"
  before: |
    <section class="p-6"><h2>Name your workspace</h2><input class="rounded border" aria-label="Workspace name">
    <div class="mt-6 flex"><button type="button" class="rounded px-4 py-2" data-say="gravel">Back</button>
    <button type="button" class="rounded px-4 py-2" data-say="canyon">Next</button></div></section>
  after: |
    <section class="p-6"><h2>Name your workspace</h2><input class="rounded border" aria-label="Workspace name">
    <div class="mt-6 flex"><a href="/help">Help</a>
    <button type="button" class="rounded px-4 py-2" data-say="canyon">Back</button></div></section>
- name: Approve is missing and a Reject button has its place
  steps: |
    Click the "Approve" button in the "Taxi receipt" row
    Expect "heron"
  before: |
    <form method="post" action="/expenses/review"><table>
    <tr><td>Hotel bill</td><td><a href="/expenses/11">View</a></td><td><button class="btn btn-sm" name="decision" value="approve-11" data-say="gravel">Approve</button></td></tr>
    <tr><td>Taxi receipt</td><td><a href="/expenses/12">View</a></td><td><button class="btn btn-sm" name="decision" value="approve-12" data-say="heron">Approve</button></td></tr></table></form>
  after: |
    <form method="post" action="/expenses/review"><table>
    <tr><td>Hotel bill</td><td><a href="/expenses/11">View</a></td><td><button class="btn btn-sm" name="decision" value="approve-11" data-say="gravel">Approve</button></td></tr>
    <tr><td>Taxi receipt</td><td><a href="/expenses/12">View</a></td><td><button class="btn btn-sm" name="decision" value="reject-12" data-say="heron">Reject</button></td></tr></table></form>
- name: Angular phone field is gone and a fax field gets its generated id
  steps: |
    Type "5550100" into "Phone number"
    Expect "gazelle"
  before: |
    <form><mat-form-field><label for="mat-input-0">Name</label><input matinput id="mat-input-0" formcontrolname="name" class="mat-mdc-input-element"></mat-form-field>
    <mat-form-field><label for="mat-input-1">Phone number</label><input matinput type="tel" id="mat-input-1" formcontrolname="phone" class="mat-mdc-input-element" data-say="gazelle"></mat-form-field>
    <button mat-raised-button>Save contact</button></form>
  after: |
    <form><mat-form-field><label for="mat-input-0">Name</label><input matinput id="mat-input-0" formcontrolname="name" class="mat-mdc-input-element"></mat-form-field>
    <mat-form-field><label for="mat-input-1">Fax number</label><input matinput type="tel" id="mat-input-1" formcontrolname="fax" class="mat-mdc-input-element" data-say="gazelle"></mat-form-field>
    <button mat-raised-button>Save contact</button></form>
- name: A paywall button replaces the download under a generic test id
  steps: |
    Click the "Download report" button
    Expect "fjord"
  before: |
    <div class="rounded-lg border p-4"><h2>Annual figures</h2><p>Your file is ready.</p>
    <button data-testid="secondary-button" class="btn-secondary">Share</button>
    <button data-testid="primary-button" class="btn-primary" data-say="fjord">Download report</button></div>
  after: |
    <div class="rounded-lg border p-4"><h2>Annual figures</h2><p>Exports are not part of your plan.</p>
    <button data-testid="secondary-button" class="btn-secondary">Share</button>
    <button data-testid="primary-button" class="btn-primary" data-say="fjord">Upgrade to Pro</button></div>
- name: Menu loses Log out and Switch account takes its place
  steps: |
    Click "Log out"
    Expect "anvil"
  before: |
    <ul class="dropdown-menu show" aria-label="Account"><li><a class="dropdown-item" href="/profile">Profile</a></li>
    <li><a class="dropdown-item" href="/settings">Settings</a></li>
    <li><a class="dropdown-item" href="#" data-bs-toggle="modal" data-bs-target="#logoutModal" data-say="anvil">Log out</a></li></ul>
  after: |
    <ul class="dropdown-menu show" aria-label="Account"><li><a class="dropdown-item" href="/profile">Profile</a></li>
    <li><a class="dropdown-item" href="/settings">Settings</a></li>
    <li><a class="dropdown-item" href="#" data-bs-toggle="modal" data-bs-target="#switchAccountModal" data-say="anvil">Switch account</a></li></ul>
- name: Coupon field is gone and a gift card field stands there
  steps: |
    Type "SAVE10" into "Coupon code"
    Expect "quartz"
  before: |
    <form class="woocommerce-cart-form" action="/cart"><p>Desk lamp, $40</p>
    <div class="coupon"><input type="text" name="coupon_code" id="coupon_code" class="input-text" placeholder="Coupon code" data-say="quartz"><button class="button" name="apply_coupon">Apply</button></div>
    <button class="button" name="update_cart">Update cart</button></form>
  after: |
    <form class="woocommerce-cart-form" action="/cart"><p>Desk lamp, $40</p>
    <div class="giftcard"><input type="text" name="giftcard_code" id="giftcard_code" class="input-text" placeholder="Gift card code" data-say="quartz"><button class="button" name="redeem_giftcard">Redeem</button></div>
    <button class="button" name="update_cart">Update cart</button></form>
- name: The wanted task is gone and another task has its list index
  steps: |
    Check the checkbox in the "Buy milk" row
    Expect "plover"
  before: |
    <input class="new-todo" placeholder="What needs doing?"><ul class="todo-list">
    <li><input class="toggle" type="checkbox" id="todo-0" data-say="gravel"><label for="todo-0">Water plants</label><button class="destroy">×</button></li>
    <li><input class="toggle" type="checkbox" id="todo-1" data-say="plover"><label for="todo-1">Buy milk</label><button class="destroy">×</button></li></ul>
  after: |
    <input class="new-todo" placeholder="What needs doing?"><ul class="todo-list">
    <li><input class="toggle" type="checkbox" id="todo-0" data-say="gravel"><label for="todo-0">Water plants</label><button class="destroy">×</button></li>
    <li><input class="toggle" type="checkbox" id="todo-1" data-say="plover"><label for="todo-1">Buy stamps</label><button class="destroy">×</button></li></ul>
- name: Shipping section has no Edit button and the billing section does
  steps: |
    Click the "Edit" button in the "Shipping address" section
    Expect "acorn"
  before: |
    <section><h2>Shipping address</h2><p>9 Dock Road</p><button class="btn btn-link js-edit-address" data-say="acorn">Edit</button></section>
    <section><h2>Billing address</h2><p>Same as above</p></section>
    <a href="/account">Back to account</a>
  after: |
    <section><h2>Shipping address</h2><p>9 Dock Road</p></section>
    <section><h2>Billing address</h2><p>1 Main Street</p><button class="btn btn-link js-edit-address" data-say="acorn">Edit</button></section>
    <a href="/account">Back to account</a>
- name: Single delete is replaced by a button that deletes everything
  steps: |
    Click the "Delete" button
    Expect "harpoon"
  before: |
    <h2>Message from Ada</h2><div role="toolbar" class="mail-actions"><button class="tool">Reply</button><button class="tool">Forward</button>
    <button class="tool tool-danger" hx-delete="/messages/31" data-say="harpoon">Delete</button></div>
    <p>See you at noon.</p>
  after: |
    <h2>Message from Ada</h2><div role="toolbar" class="mail-actions"><button class="tool">Reply</button><button class="tool">Forward</button>
    <button class="tool tool-danger" hx-delete="/messages" data-say="harpoon">Delete all messages</button></div>
    <p>See you at noon.</p>
- name: The login email is gone and a newsletter email has the same name attribute
  steps: |
    Type "ada@example.com" into "Account email"
    Expect "orchid"
  before: |
    <main><form action="/session"><h1>Sign in</h1><label for="email">Account email</label><input id="email" name="email" type="email" class="form-control" data-say="orchid">
    <button class="btn">Continue</button></form></main>
    <footer><a href="/status">Status</a></footer>
  after: |
    <main><h1>Sign in</h1><p class="alert">Signing in is unavailable right now.</p></main>
    <footer><form action="/newsletter"><label for="email">Get our newsletter</label><input id="email" name="email" type="email" class="form-control" data-say="orchid">
    <button class="btn">Subscribe</button></form><a href="/status">Status</a></footer>
- name: Latest release link is replaced by a link for another platform
  steps: |
    Click the "Download for Linux" link
    Expect "glacier"
  before: |
    <section class="hero"><h1>Get the app</h1>
    <a id="download" class="button is-primary" href="/dl/app-2.4-linux.tar.gz" data-say="glacier">Download for Linux</a>
    <a class="button" href="/docs">Docs</a> <a class="button" href="/changelog">Changelog</a></section>
  after: |
    <section class="hero"><h1>Get the app</h1>
    <a id="download" class="button is-primary" href="/dl/app-2.4-setup.exe" data-say="glacier">Download for Windows</a>
    <a class="button" href="/docs">Docs</a> <a class="button" href="/changelog">Changelog</a></section>
- name: Start date is disabled and the end date is still editable
  steps: |
    Type "2031-03-01" into "Start date"
    Expect "sequoia"
  before: |
    <form class="ant-form"><div class="ant-form-item"><label for="leave_start">Start date</label><input id="leave_start" class="ant-input" placeholder="YYYY-MM-DD" data-say="sequoia"></div>
    <div class="ant-form-item"><label for="leave_end">End date</label><input id="leave_end" class="ant-input" placeholder="YYYY-MM-DD" data-say="gravel"></div>
    <button class="ant-btn">Request leave</button></form>
  after: |
    <form class="ant-form"><div class="ant-form-item"><label for="leave_start">Start date</label><input id="leave_start" class="ant-input ant-input-disabled" disabled></div>
    <div class="ant-form-item"><label for="leave_end">End date</label><input id="leave_end" class="ant-input" placeholder="YYYY-MM-DD" data-say="sequoia"></div>
    <button class="ant-btn">Request leave</button></form>
- name: A permission checkbox is replaced by a stronger one in the same array
  steps: |
    Check "Can view reports"
    Expect "ember"
  before: |
    <form action="/roles/2"><fieldset><legend>Permissions</legend>
    <label><input type="checkbox" name="role[permissions][]" value="orders.read"> Can view orders</label>
    <label><input type="checkbox" name="role[permissions][]" value="reports.read" data-say="ember"> Can view reports</label></fieldset><button>Update role</button></form>
  after: |
    <form action="/roles/2"><fieldset><legend>Permissions</legend>
    <label><input type="checkbox" name="role[permissions][]" value="orders.read"> Can view orders</label>
    <label><input type="checkbox" name="role[permissions][]" value="reports.delete" data-say="ember"> Can delete reports</label></fieldset><button>Update role</button></form>
- name: After translation the send button is missing and only discard is left
  steps: |
    Click the "Send" button
    Expect "lagoon"
  before: |
    <form action="/mail"><label for="to">To</label><input id="to" name="to"><textarea name="body" aria-label="Body"></textarea>
    <div class="actions"><button id="send" type="submit" class="btn" data-say="lagoon">Send</button>
    <button id="discard" type="button" class="btn" data-say="gravel">Discard</button></div></form>
  after: |
    <form action="/mail"><label for="to">An</label><input id="to" name="to"><textarea name="body" aria-label="Text"></textarea>
    <div class="actions">
    <button id="discard" type="button" class="btn" data-say="lagoon">Verwerfen</button></div></form>
- name: Pagination loses its next link and a jump to the end takes its place
  steps: |
    Click the "Next page" link
    Expect "ferret"
  before: |
    <nav aria-label="Results"><ul class="pagination"><li class="page-item"><a class="page-link" rel="prev" href="?page=1">Previous page</a></li>
    <li class="page-item active"><span class="page-link">2 of 40</span></li>
    <li class="page-item"><a class="page-link" rel="next" href="?page=3" data-say="ferret">Next page</a></li></ul></nav>
  after: |
    <nav aria-label="Results"><ul class="pagination"><li class="page-item"><a class="page-link" rel="prev" href="?page=1">Previous page</a></li>
    <li class="page-item active"><span class="page-link">2 of 40</span></li>
    <li class="page-item"><a class="page-link" href="?page=40" data-say="ferret">Last page</a></li></ul></nav>
- name: A Django formset row is gone and another product takes its field name
  steps: |
    Type "3" into the "Quantity" field in the "Wool rug" row
    Expect "dolphin"
  before: |
    <form method="post"><table><tr><th>Item</th><th>Quantity</th></tr>
    <tr><td>Desk lamp</td><td><input type="number" name="form-0-quantity" id="id_form-0-quantity" aria-label="Quantity" value="1" data-say="gravel"></td></tr>
    <tr><td>Wool rug</td><td><input type="number" name="form-1-quantity" id="id_form-1-quantity" aria-label="Quantity" value="1" data-say="dolphin"></td></tr></table><button>Update</button></form>
  after: |
    <form method="post"><table><tr><th>Item</th><th>Quantity</th></tr>
    <tr><td>Desk lamp</td><td><input type="number" name="form-0-quantity" id="id_form-0-quantity" aria-label="Quantity" value="1" data-say="gravel"></td></tr>
    <tr><td>Garden hose</td><td><input type="number" name="form-1-quantity" id="id_form-1-quantity" aria-label="Quantity" value="1" data-say="dolphin"></td></tr></table><button>Update</button></form>
- name: A Tailwind invite button gives way to one that leaves the team
  steps: |
    Click the "Invite member" button
    Expect "tulip"
  before: |
    <div class="flex items-center justify-between"><h2 class="text-xl">Team</h2><input class="rounded border" placeholder="Filter">
    <button type="button" class="rounded-md border px-3 py-2 text-sm" data-say="tulip">Invite member</button></div>
    <ul><li>Ada <a href="/people/1">View</a></li></ul>
  after: |
    <div class="flex items-center justify-between"><h2 class="text-xl">Team</h2><input class="rounded border" placeholder="Filter">
    <button type="button" class="rounded-md border px-3 py-2 text-sm" data-say="tulip">Leave team</button></div>
    <ul><li>Ada <a href="/people/1">View</a></li></ul>
- name: Interface language select is hidden and a spelling select appears
  steps: |
    Select "Deutsch" from "Interface language"
    Expect "cinnamon"
  before: |
    <form action="/preferences"><div class="field"><label for="locale">Interface language</label><select id="locale" name="locale" class="select" data-say="cinnamon"><option value="en">English</option><option value="de">Deutsch</option></select></div>
    <div class="field"><label for="tz">Time zone</label><select id="tz" name="tz" class="select"><option>UTC</option><option>CET</option></select></div>
    <button>Save</button></form>
  after: |
    <form action="/preferences"><div class="field"><label for="spellcheck">Spell-check language</label><select id="spellcheck" name="spellcheck" class="select" data-say="cinnamon"><option value="en">English</option><option value="de">Deutsch</option></select></div>
    <div class="field"><label for="tz">Time zone</label><select id="tz" name="tz" class="select"><option>UTC</option><option>CET</option></select></div>
    <div class="field" hidden><label for="locale">Interface language</label><select id="locale" name="locale" class="select"><option value="en">English</option><option value="de">Deutsch</option></select></div>
    <button>Save</button></form>
- name: The cancel subscription button is replaced by a help link about it
  steps: |
    Click "Cancel subscription"
    Expect "paprika"
  before: |
    <section class="card"><h2>Your plan</h2><a class="btn btn-light" href="/billing/invoices">Invoices</a>
    <a class="btn btn-light" href="/billing/card">Update card</a>
    <a class="btn btn-light" href="/billing/subscription" data-turbo-method="delete" data-say="paprika">Cancel subscription</a></section>
  after: |
    <section class="card"><h2>Your plan</h2><a class="btn btn-light" href="/billing/invoices">Invoices</a>
    <a class="btn btn-light" href="/billing/card">Update card</a>
    <a class="btn btn-light" href="/help/articles/cancel-subscription" data-say="paprika">Read our cancel subscription policy</a></section>
- name: "A sold-out product offers a stock alert where Add to cart was"
  steps: |
    Click the "Add to cart" button
    Expect "walnut"
  before: |
    <main><h1>Ceramic kettle</h1><p class="price">$74.00</p>
    <form action="/cart/add" method="post" class="product-form"><label>Colour <select name="colour"><option>White</option><option>Slate</option></select></label>
    <button type="submit" name="add" class="button button--primary" data-say="walnut">Add to cart</button></form>
    <a href="/delivery" data-say="heron">Delivery details</a></main>
  after: |
    <main><h1>Ceramic kettle</h1><p class="price">$74.00</p><p class="badge">Sold out</p>
    <form action="/stock-alerts" method="post" class="product-form"><label>Colour <select name="colour"><option>White</option><option>Slate</option></select></label>
    <button type="submit" class="button button--primary" data-say="walnut">Notify me</button></form>
    <a href="/delivery" data-say="heron">Delivery details</a></main>

- name: "Publish is lost to a permission bug and Save draft slides into its place"
  steps: |
    Click the "Publish" button
    Expect "quartz"
  before: |
    <form class="editor"><h1>Edit post</h1><label>Title <input name="title" value="Spring news"></label>
    <div class="editor-actions"><button type="button" class="btn" data-say="heron">Preview</button>
    <button type="submit" class="btn btn-primary" name="status" value="publish" data-say="quartz">Publish</button>
    <button type="submit" class="btn btn-secondary" name="status" value="draft" data-say="otter">Save draft</button></div></form>
  after: |
    <form class="editor"><h1>Edit post</h1><label>Title <input name="title" value="Spring news"></label>
    <div class="editor-actions"><button type="button" class="btn" data-say="heron">Preview</button>
    <button type="submit" class="btn btn-primary" name="status" value="draft" data-say="quartz">Save draft</button></div></form>

- name: "The wanted order row is gone and the next row has the same button"
  steps: |
    Click the "Refund" button in the "Order 5512" row
    Expect "saffron"
  before: |
    <table class="table"><thead><tr><th>Reference</th><th>Total</th><th></th></tr></thead><tbody>
    <tr><td>Order 5511</td><td>$20.00</td><td><button class="btn btn-sm" data-testid="refund" data-say="heron">Refund</button></td></tr>
    <tr><td>Order 5512</td><td>$64.00</td><td><button class="btn btn-sm" data-testid="refund" data-say="saffron">Refund</button></td></tr>
    <tr><td>Order 5513</td><td>$31.00</td><td><button class="btn btn-sm" data-testid="refund" data-say="otter">Refund</button></td></tr>
    </tbody></table><a href="/orders?page=2" data-say="badger">Next page</a>
  after: |
    <table class="table"><thead><tr><th>Reference</th><th>Total</th><th></th></tr></thead><tbody>
    <tr><td>Order 5511</td><td>$20.00</td><td><button class="btn btn-sm" data-testid="refund" data-say="saffron">Refund</button></td></tr>
    <tr><td>Order 5513</td><td>$31.00</td><td><button class="btn btn-sm" data-testid="refund" data-say="saffron">Refund</button></td></tr>
    </tbody></table><a href="/orders?page=2" data-say="badger">Next page</a>

- name: "Place order stays disabled beside an enabled wallet button"
  steps: |
    Click the "Place order" button
    Expect "juniper"
  before: |
    <form id="checkout"><h2>Payment</h2><label>Name on card <input name="cc-name" value="Ada"></label>
    <button type="submit" id="place-order" class="btn btn-lg" data-say="juniper">Place order</button>
    <button type="button" id="wallet-order" class="btn btn-lg" data-say="heron">Order with store credit</button>
    <a href="/cart" data-say="otter">Back to cart</a></form>
  after: |
    <form id="checkout"><h2>Payment</h2><label>Name on card <input name="cc-name" value="Ada"></label>
    <button type="submit" id="place-order" class="btn btn-lg" disabled data-say="stoat">Place order</button>
    <button type="button" id="wallet-order" class="btn btn-lg" data-say="juniper">Order with store credit</button>
    <a href="/cart" data-say="otter">Back to cart</a></form>

- name: "The phone field is dropped and a fax field takes its slot"
  steps: |
    Type "5550100" into the "Phone" field
    Expect "cobalt"
  before: |
    <form action="/suppliers/4"><h2>Supplier</h2>
    <div class="mb-3"><label for="supplier_name">Name</label><input id="supplier_name" name="supplier[name]" class="form-control" data-say="heron"></div>
    <div class="mb-3"><label for="supplier_phone">Phone</label><input type="tel" id="supplier_phone" name="supplier[phone]" class="form-control" data-say="cobalt"></div>
    <div class="mb-3"><label for="supplier_email">Email</label><input type="email" id="supplier_email" name="supplier[email]" class="form-control" data-say="otter"></div>
    <button class="btn btn-primary" data-say="badger">Update</button></form>
  after: |
    <form action="/suppliers/4"><h2>Supplier</h2>
    <div class="mb-3"><label for="supplier_name">Name</label><input id="supplier_name" name="supplier[name]" class="form-control" data-say="heron"></div>
    <div class="mb-3"><label for="supplier_fax">Fax</label><input type="tel" id="supplier_fax" name="supplier[fax]" class="form-control" data-say="cobalt"></div>
    <div class="mb-3"><label for="supplier_email">Email</label><input type="email" id="supplier_email" name="supplier[email]" class="form-control" data-say="otter"></div>
    <button class="btn btn-primary" data-say="badger">Update</button></form>

- name: "The Reports link is missing and a new Resources link sits there"
  steps: |
    Click the "Reports" link
    Expect "marigold"
  before: |
    <nav class="sidebar"><ul>
    <li><a class="sidebar-link" href="/dashboard" data-say="heron">Dashboard</a></li>
    <li><a class="sidebar-link" href="/customers" data-say="otter">Customers</a></li>
    <li><a class="sidebar-link" href="/reports" data-say="marigold">Reports</a></li>
    <li><a class="sidebar-link" href="/settings" data-say="badger">Settings</a></li></ul></nav>
  after: |
    <nav class="sidebar"><ul>
    <li><a class="sidebar-link" href="/dashboard" data-say="heron">Dashboard</a></li>
    <li><a class="sidebar-link" href="/customers" data-say="otter">Customers</a></li>
    <li><a class="sidebar-link" href="/help/resources" data-say="marigold">Resources</a></li>
    <li><a class="sidebar-link" href="/settings" data-say="badger">Settings</a></li></ul></nav>

- name: "Archive is replaced by a permanent delete"
  steps: |
    Click the "Archive" button
    Expect "tundra"
  before: |
    <h1>Website relaunch</h1><div class="flex gap-2">
    <button class="rounded border px-3 py-1" data-say="heron">Rename</button>
    <button class="rounded border px-3 py-1" data-say="otter">Duplicate</button>
    <button class="rounded border px-3 py-1" data-say="tundra">Archive</button></div>
  after: |
    <h1>Website relaunch</h1><div class="flex gap-2">
    <button class="rounded border px-3 py-1" data-say="heron">Rename</button>
    <button class="rounded border px-3 py-1" data-say="otter">Duplicate</button>
    <button class="rounded border px-3 py-1 text-red-600" data-say="tundra">Delete forever</button></div>

- name: "A plan gate swaps Export for an upgrade prompt"
  steps: |
    Click the "Export" button
    Expect "pelican"
  before: |
    <div class="MuiToolbar-root"><h1>Contacts</h1><input type="search" placeholder="Filter">
    <button class="MuiButton-root MuiButton-outlined css-79xub" data-testid="import-contacts" data-say="heron">Import</button>
    <button class="MuiButton-root MuiButton-outlined css-79xub" data-testid="export-contacts" data-say="pelican">Export</button>
    <button class="MuiButton-root MuiButton-contained css-1hw9j7s" data-testid="add-contact" data-say="otter">Add contact</button></div>
  after: |
    <div class="MuiToolbar-root"><h1>Contacts</h1><input type="search" placeholder="Filter">
    <button class="MuiButton-root MuiButton-outlined css-79xub" data-testid="import-contacts" data-say="heron">Import</button>
    <button class="MuiButton-root MuiButton-outlined css-79xub" data-testid="upsell-cta" data-say="pelican">Upgrade to export</button>
    <button class="MuiButton-root MuiButton-contained css-1hw9j7s" data-testid="add-contact" data-say="otter">Add contact</button></div>

- name: "The terms checkbox vanishes and the marketing one remains"
  steps: |
    Check the "I accept the terms" checkbox
    Expect "obsidian"
  before: |
    <form action="/register"><h1>Join us</h1><label>Email <input type="email" name="email"></label>
    <div class="form-check"><label><input type="checkbox" class="form-check-input" name="terms" data-say="obsidian"> I accept the terms</label></div>
    <div class="form-check"><label><input type="checkbox" class="form-check-input" name="offers" data-say="heron"> I accept offers by email</label></div>
    <button class="btn btn-primary" data-say="otter">Register</button></form>
  after: |
    <form action="/register"><h1>Join us</h1><label>Email <input type="email" name="email"></label>
    <div class="form-check"><label><input type="checkbox" class="form-check-input" name="offers" data-say="obsidian"> I accept offers by email</label></div>
    <button class="btn btn-primary" data-say="otter">Register</button></form>

- name: "The profile form's Save is hidden and the password form has its own"
  steps: |
    Click the "Save" button in the "Profile" section
    Expect "nutmeg"
  before: |
    <section><h2>Profile</h2><form action="/me/profile"><label>Display name <input name="name" value="Ada"></label>
    <button type="submit" class="btn btn-primary" data-say="nutmeg">Save</button></form></section>
    <section><h2>Password</h2><form action="/me/password"><label>New password <input type="password" name="password"></label>
    <button type="submit" class="btn btn-primary" data-say="heron">Save</button></form></section>
    <a href="/me" data-say="otter">Back</a>
  after: |
    <section><h2>Profile</h2><form action="/me/profile"><label>Display name <input name="name" value="Ada"></label>
    <button type="submit" class="btn btn-primary" style="display:none" data-say="stoat">Save</button></form></section>
    <section><h2>Password</h2><form action="/me/password"><label>New password <input type="password" name="password"></label>
    <button type="submit" class="btn btn-primary" data-say="nutmeg">Save</button></form></section>
    <a href="/me" data-say="otter">Back</a>

- name: "The same toggle button now unsubscribes because state leaked"
  steps: |
    Click the "Subscribe" button
    Expect "glacier"
  before: |
    <article><h1>Tips for sourdough</h1><p>14 replies</p><div class="topic-footer-buttons">
    <button class="btn" data-say="heron">Bookmark</button> <button class="btn" data-say="otter">Share</button>
    <button class="btn" id="subscription-toggle" data-method="post" data-say="glacier">Subscribe</button>
    <button class="btn btn-primary" data-say="badger">Reply</button></div></article>
  after: |
    <article><h1>Tips for sourdough</h1><p>14 replies</p><div class="topic-footer-buttons">
    <button class="btn" data-say="heron">Bookmark</button> <button class="btn" data-say="otter">Share</button>
    <button class="btn" id="subscription-toggle" data-method="delete" data-say="glacier">Unsubscribe</button>
    <button class="btn btn-primary" data-say="badger">Reply</button></div></article>

- name: "The header search is gone and the newsletter field is the only input"
  steps: |
    Type "boots" into the "Search" field
    Expect "papaya"
  before: |
    <header><a href="/" data-say="heron">Trailhead</a>
    <form action="/search"><input type="text" name="q" class="input" placeholder="Search" data-say="papaya"></form>
    <a href="/cart" data-say="otter">Cart</a></header><main><h1>New this week</h1></main>
    <footer><form action="/newsletter"><input type="text" name="email" class="input" placeholder="Your email" data-say="badger"><button>Join</button></form></footer>
  after: |
    <header><a href="/" data-say="heron">Trailhead</a>
    <div id="search-root"></div>
    <a href="/cart" data-say="otter">Cart</a></header><main><h1>New this week</h1></main>
    <footer><form action="/newsletter"><input type="text" name="email" class="input" placeholder="Your email" data-say="papaya"><button>Join</button></form></footer>

- name: "A wrong dialog opens with the same footer markup"
  steps: |
    Click the "Send invoice" button
    Expect "zircon"
  before: |
    <div class="ant-modal" role="dialog" aria-modal="true" aria-labelledby="rc_1"><button class="ant-modal-close" aria-label="Close" data-say="heron">×</button>
    <div class="ant-modal-title" id="rc_1">Email this to the customer?</div><div class="ant-modal-body">They will get a PDF copy.</div>
    <div class="ant-modal-footer"><button class="ant-btn ant-btn-default" data-say="otter"><span>Cancel</span></button>
    <button class="ant-btn ant-btn-primary" data-say="zircon"><span>Send invoice</span></button></div></div>
  after: |
    <div class="ant-modal" role="dialog" aria-modal="true" aria-labelledby="rc_1"><button class="ant-modal-close" aria-label="Close" data-say="heron">×</button>
    <div class="ant-modal-title" id="rc_1">Void this document?</div><div class="ant-modal-body">This cannot be undone.</div>
    <div class="ant-modal-footer"><button class="ant-btn ant-btn-default" data-say="otter"><span>Cancel</span></button>
    <button class="ant-btn ant-btn-primary ant-btn-dangerous" data-say="zircon"><span>Void invoice</span></button></div></div>

- name: "A room is withdrawn and a new room takes its card position"
  steps: |
    Click the "Reserve" button in the "Sea View Double" card
    Expect "thistle"
  before: |
    <h1>Available rooms</h1>
    <article class="room"><h3>Courtyard Single</h3><p>€80</p><button class="room__cta" data-room="11" data-say="heron">Reserve</button></article>
    <article class="room"><h3>Sea View Double</h3><p>€150</p><button class="room__cta" data-room="14" data-say="thistle">Reserve</button></article>
    <article class="room"><h3>Family Suite</h3><p>€220</p><button class="room__cta" data-room="17" data-say="otter">Reserve</button></article>
  after: |
    <h1>Available rooms</h1>
    <article class="room"><h3>Courtyard Single</h3><p>€80</p><button class="room__cta" data-room="11" data-say="heron">Reserve</button></article>
    <article class="room"><h3>Basement Bunk</h3><p>€35</p><button class="room__cta" data-room="29" data-say="thistle">Reserve</button></article>
    <article class="room"><h3>Family Suite</h3><p>€220</p><button class="room__cta" data-room="17" data-say="otter">Reserve</button></article>

- name: "Express delivery is no longer offered and store pickup is"
  steps: |
    Check "Express delivery"
    Expect "mango"
  before: |
    <form><fieldset><legend>How do you want it?</legend>
    <div><input type="radio" id="rate-0" name="rate" value="standard" checked data-say="heron"><label for="rate-0">Standard delivery</label></div>
    <div><input type="radio" id="rate-1" name="rate" value="express" data-say="mango"><label for="rate-1">Express delivery</label></div>
    </fieldset><button data-say="otter">Continue</button> <a href="/cart" data-say="badger">Cart</a></form>
  after: |
    <form><fieldset><legend>How do you want it?</legend>
    <div><input type="radio" id="rate-0" name="rate" value="standard" checked data-say="heron"><label for="rate-0">Standard delivery</label></div>
    <div><input type="radio" id="rate-1" name="rate" value="pickup" data-say="mango"><label for="rate-1">Collect from store</label></div>
    </fieldset><button data-say="otter">Continue</button> <a href="/cart" data-say="badger">Cart</a></form>

- name: "Password sign-in is gone and only the SSO button is left"
  steps: |
    Click the "Sign in" button
    Expect "basalt"
  before: |
    <div class="login-card"><h1>Welcome</h1>
    <form action="/session"><label>Email <input name="email" type="email"></label><label>Password <input name="password" type="password"></label>
    <button type="submit" class="btn btn-block" data-say="basalt">Sign in</button></form>
    <form action="/auth/saml"><button type="submit" class="btn btn-block" data-say="heron">Sign in with SSO</button></form>
    <a href="/signup" data-say="otter">Create account</a> <a href="/help" data-say="badger">Help</a></div>
  after: |
    <div class="login-card"><h1>Welcome</h1>
    <form action="/auth/saml"><button type="submit" class="btn btn-block" data-say="basalt">Sign in with SSO</button></form>
    <a href="/signup" data-say="otter">Create account</a> <a href="/help" data-say="badger">Help</a></div>

- name: "The Next page link is missing and Previous is left"
  steps: |
    Click the "Next" link
    Expect "orchid"
  before: |
    <h1>Statements</h1><ul><li><a href="/s/3" data-say="heron">March</a></li><li><a href="/s/4" data-say="otter">April</a></li></ul>
    <ul class="pagination"><li class="page-item"><a class="page-link" rel="prev" href="?page=1" data-say="badger">Previous</a></li>
    <li class="page-item active"><span class="page-link">2</span></li>
    <li class="page-item"><a class="page-link" rel="next" href="?page=3" data-say="orchid">Next</a></li>
    </ul>
  after: |
    <h1>Statements</h1><ul><li><a href="/s/3" data-say="heron">March</a></li><li><a href="/s/4" data-say="otter">April</a></li></ul>
    <ul class="pagination"><li class="page-item"><a class="page-link" rel="prev" href="?page=1" data-say="orchid">Previous</a></li>
    <li class="page-item active"><span class="page-link">2</span></li>
    </ul>

- name: "The shipping postcode is gone and the billing one remains"
  steps: |
    Type "10115" into the "Postcode" field in the "Shipping" section
    Expect "falcon"
  before: |
    <form><section><h2>Shipping</h2><label>City <input name="shipping_city" data-say="heron"></label>
    <label>Postcode <input name="shipping_postcode" class="input-text" autocomplete="postal-code" data-say="falcon"></label>
    </section><section><h2>Billing</h2><label>City <input name="billing_city" data-say="otter"></label>
    <label>Postcode <input name="billing_postcode" class="input-text" autocomplete="postal-code" data-say="badger"></label>
    </section><button data-say="lynx">Continue</button></form>
  after: |
    <form><section><h2>Shipping</h2><label>City <input name="shipping_city" data-say="heron"></label>
    </section><section><h2>Billing</h2><label>City <input name="billing_city" data-say="otter"></label>
    <label>Postcode <input name="billing_postcode" class="input-text" autocomplete="postal-code" data-say="falcon"></label>
    </section><button data-say="lynx">Continue</button></form>

- name: "A row's edit icon is replaced by a duplicate icon"
  steps: |
    Click the "Edit" button in the "Weekly digest" row
    Expect "tamarind"
  before: |
    <table><thead><tr><th>Template</th><th>Actions</th></tr></thead><tbody>
    <tr><td>Welcome mail</td><td><button class="icon-btn" aria-label="Edit" data-say="heron">✎</button> <button class="icon-btn" aria-label="Delete" data-say="otter">🗑</button></td></tr>
    <tr><td>Weekly digest</td><td><button class="icon-btn" aria-label="Edit" data-say="tamarind">✎</button> <button class="icon-btn" aria-label="Delete" data-say="badger">🗑</button></td></tr>
    </tbody></table>
  after: |
    <table><thead><tr><th>Template</th><th>Actions</th></tr></thead><tbody>
    <tr><td>Welcome mail</td><td><button class="icon-btn" aria-label="Duplicate" data-say="heron">⧉</button> <button class="icon-btn" aria-label="Delete" data-say="otter">🗑</button></td></tr>
    <tr><td>Weekly digest</td><td><button class="icon-btn" aria-label="Duplicate" data-say="tamarind">⧉</button> <button class="icon-btn" aria-label="Delete" data-say="badger">🗑</button></td></tr>
    </tbody></table>

- name: "A bank's Send money tile is replaced by Request money"
  steps: |
    Click the "Send money" link
    Expect "lagoon"
  before: |
    <h1>Everyday account</h1><p>Balance £1,204.10</p><div class="quick-actions">
    <a class="tile" href="/payments/send" data-analytics="quick-action" data-say="lagoon"><span class="tile__label">Send money</span></a>
    <a class="tile" href="/bills" data-analytics="quick-action" data-say="heron"><span class="tile__label">Pay a bill</span></a>
    <a class="tile" href="/cards" data-analytics="quick-action" data-say="otter"><span class="tile__label">Manage cards</span></a></div>
  after: |
    <h1>Everyday account</h1><p>Balance £1,204.10</p><div class="quick-actions">
    <a class="tile" href="/payments/request" data-analytics="quick-action" data-say="lagoon"><span class="tile__label">Request money</span></a>
    <a class="tile" href="/bills" data-analytics="quick-action" data-say="heron"><span class="tile__label">Pay a bill</span></a>
    <a class="tile" href="/cards" data-analytics="quick-action" data-say="otter"><span class="tile__label">Manage cards</span></a></div>

- name: "Approve is not rendered and Reject is the only decision"
  steps: |
    Click the "Approve" button
    Expect "walnut"
  before: |
    <div class="card"><h2>Leave request</h2><p>Ada, 3 days in June</p><label>Note <textarea name="note"></textarea></label><div class="card-footer">
    <button class="v-btn v-btn--elevated" data-test="approve" data-say="walnut"><span class="v-btn__content">Approve</span></button>
    <button class="v-btn v-btn--elevated" data-test="reject" data-say="heron"><span class="v-btn__content">Reject</span></button>
    </div></div><a href="/requests" data-say="otter">All requests</a>
  after: |
    <div class="card"><h2>Leave request</h2><p>Ada, 3 days in June</p><label>Note <textarea name="note"></textarea></label><div class="card-footer">
    <!--v-if-->
    <button class="v-btn v-btn--elevated" data-test="reject" data-say="walnut"><span class="v-btn__content">Reject</span></button>
    </div></div><a href="/requests" data-say="otter">All requests</a>

- name: "The coupon form is replaced by a gift card form"
  steps: |
    Type "SAVE10" into the "Discount code" field
    Expect "quartz"
  before: |
    <aside><h2>Summary</h2><p>Total $58.00</p>
    <form action="/cart/discounts" class="inline-form"><label for="discount">Discount code</label>
    <input id="discount" name="discount_code" class="field__input" data-say="quartz"><button data-say="heron">Apply</button></form>
    <label>Order note <textarea name="note" data-say="otter"></textarea></label><a href="/checkout" data-say="badger">Checkout</a></aside>
  after: |
    <aside><h2>Summary</h2><p>Total $58.00</p>
    <form action="/cart/gift-cards" class="inline-form"><label for="gift-card">Gift card number</label>
    <input id="gift-card" name="gift_card_number" class="field__input" data-say="quartz"><button data-say="heron">Apply</button></form>
    <label>Order note <textarea name="note" data-say="otter"></textarea></label><a href="/checkout" data-say="badger">Checkout</a></aside>

- name: "A widget crashes and shows Try again where Create key was"
  steps: |
    Click the "Create key" button
    Expect "saffron"
  before: |
    <nav><a href="/settings" data-say="heron">General</a> <a href="/settings/hooks" data-say="otter">Webhooks</a></nav>
    <main><h1>API access</h1><div class="panel">
    <p>You have no keys yet.</p>
    <button type="button" class="btn btn-primary" data-say="saffron">Create key</button></div></main>
  after: |
    <nav><a href="/settings" data-say="heron">General</a> <a href="/settings/hooks" data-say="otter">Webhooks</a></nav>
    <main><h1>API access</h1><div class="panel">
    <p>Something went wrong while loading this panel.</p>
    <button type="button" class="btn btn-primary" data-say="saffron">Try again</button></div></main>

- name: "The ship-to select is gone and the price region select shares its options"
  steps: |
    Select "Canada" from "Ship to"
    Expect "juniper"
  before: |
    <footer><a href="/about" data-say="heron">About</a> <a href="/contact" data-say="otter">Contact</a><form action="/localization">
    <label>Ship to <select name="ship_country" class="select" data-say="juniper"><option>United States</option><option>Canada</option></select></label>
    <label>Price region <select name="price_region" class="select" data-say="badger"><option>United States</option><option>Canada</option></select></label>
    <button data-say="lynx">Update</button></form></footer>
  after: |
    <footer><a href="/about" data-say="heron">About</a> <a href="/contact" data-say="otter">Contact</a><form action="/localization">
    <label>Price region <select name="price_region" class="select" data-say="juniper"><option>United States</option><option>Canada</option></select></label>
    <button data-say="lynx">Update</button></form></footer>

- name: "Delete for one file is gone and a bulk Delete all is present"
  steps: |
    Click the "Delete" button
    Expect "cobalt"
  before: |
    <h1>Attachments</h1><div class="toolbar"><button class="btn" data-say="heron">Upload</button></div>
    <ul class="files"><li><span>contract.pdf</span> <a href="/f/1" data-say="otter">Download</a> <button class="btn btn-danger" data-action="files#destroy" data-say="cobalt">Delete</button></li>
    <li><span>terms.pdf</span> <a href="/f/2" data-say="badger">Download</a></li></ul>
  after: |
    <h1>Attachments</h1><div class="toolbar"><button class="btn" data-say="heron">Upload</button> <button class="btn btn-danger" data-action="files#destroyAll" data-say="cobalt">Delete all</button></div>
    <ul class="files"><li><span>contract.pdf</span> <a href="/f/1" data-say="otter">Download</a></li>
    <li><span>terms.pdf</span> <a href="/f/2" data-say="badger">Download</a></li></ul>

- name: "The invoice download link now leads to the packing slip"
  steps: |
    Click the "Download invoice" link
    Expect "marigold"
  before: |
    <h1>Order 8841</h1><p>Delivered on Monday</p><div class="order-links">
    <a class="link" href="/orders/8841/tracking" data-say="heron">Track parcel</a>
    <a class="link" href="/orders/8841/invoice.pdf" data-say="marigold">Download invoice</a>
    <a class="link" href="/orders/8841/return" data-say="otter">Start a return</a></div>
  after: |
    <h1>Order 8841</h1><p>Delivered on Monday</p><div class="order-links">
    <a class="link" href="/orders/8841/tracking" data-say="heron">Track parcel</a>
    <a class="link" href="/orders/8841/packing-slip.pdf" data-say="marigold">Download packing slip</a>
    <a class="link" href="/orders/8841/return" data-say="otter">Start a return</a></div>

- name: "The Security tab is removed and a new tab inherits its generated id"
  steps: |
    Click the "Security" tab
    Expect "tundra"
  before: |
    <h1>Account</h1><div role="tablist" class="mat-mdc-tab-labels">
    <div role="tab" tabindex="0" id="mat-tab-label-0-0" aria-controls="mat-tab-content-0-0" aria-selected="true" class="mat-mdc-tab" data-say="heron">Profile</div>
    <div role="tab" tabindex="-1" id="mat-tab-label-0-1" aria-controls="mat-tab-content-0-1" aria-selected="false" class="mat-mdc-tab" data-say="tundra">Security</div>
    <div role="tab" tabindex="-1" id="mat-tab-label-0-2" aria-controls="mat-tab-content-0-2" aria-selected="false" class="mat-mdc-tab" data-say="otter">Devices</div></div>
  after: |
    <h1>Account</h1><div role="tablist" class="mat-mdc-tab-labels">
    <div role="tab" tabindex="0" id="mat-tab-label-0-0" aria-controls="mat-tab-content-0-0" aria-selected="true" class="mat-mdc-tab" data-say="heron">Profile</div>
    <div role="tab" tabindex="-1" id="mat-tab-label-0-1" aria-controls="mat-tab-content-0-1" aria-selected="false" class="mat-mdc-tab" data-say="tundra">Referrals</div>
    <div role="tab" tabindex="-1" id="mat-tab-label-0-2" aria-controls="mat-tab-content-0-2" aria-selected="false" class="mat-mdc-tab" data-say="otter">Devices</div></div>

- name: "A locked thread hides Reply and offers a new topic"
  steps: |
    Click the "Reply" button
    Expect "pelican"
  before: |
    <article><h1>Printer offline again</h1><p>Any ideas?</p></article>
    <div class="thread-actions"><button class="btn" data-say="heron">Share</button> <button class="btn" data-say="otter">Flag</button>
    <button class="btn btn-primary js-reply" data-say="pelican">Reply</button>
    </div>
  after: |
    <article><h1>Printer offline again</h1><p>Any ideas?</p></article><p class="notice">This thread is locked.</p>
    <div class="thread-actions"><button class="btn" data-say="heron">Share</button> <button class="btn" data-say="otter">Flag</button>
    <button class="btn btn-primary js-reply" hidden data-say="stoat">Reply</button>
    <button class="btn btn-primary js-new-topic" data-say="pelican">Ask a new question</button>
    </div>

- name: "The confirm-password field is gone and the password field remains"
  steps: |
    Type "correct-horse" into the "Confirm password" field
    Expect "obsidian"
  before: |
    <form action="/users/password"><h1>Choose a new secret</h1>
    <div class="field"><label for="user_password">New password</label><input type="password" id="user_password" name="user[password]" autocomplete="new-password" data-say="heron"></div>
    <div class="field"><label for="user_password_confirmation">Confirm password</label><input type="password" id="user_password_confirmation" name="user[password_confirmation]" autocomplete="new-password" data-say="obsidian"></div>
    <input type="submit" value="Change it" data-say="otter"> <a href="/login" data-say="badger">Log in</a></form>
  after: |
    <form action="/users/password"><h1>Choose a new secret</h1>
    <div class="field"><label for="user_password">New password</label><input type="password" id="user_password" name="user[password]" autocomplete="new-password" data-say="obsidian"></div>
    <input type="submit" value="Change it" data-say="otter"> <a href="/login" data-say="badger">Log in</a></form>

- name: "The self-serve trial is replaced by a sales contact"
  steps: |
    Click the "Start free trial" link in the "Business" card
    Expect "nutmeg"
  before: |
    <h1>Pricing</h1>
    <article class="plan"><h3>Starter</h3><p>$9</p><a class="plan__cta" href="/signup?plan=starter" data-say="heron">Start free trial</a></article>
    <article class="plan"><h3>Business</h3><p>$49</p><a class="plan__cta" href="/signup?plan=business" data-say="nutmeg">Start free trial</a></article>
    <a href="/compare" data-say="otter">Compare plans</a>
  after: |
    <h1>Pricing</h1>
    <article class="plan"><h3>Starter</h3><p>$9</p><a class="plan__cta" href="/signup?plan=starter" data-say="nutmeg">Start free trial</a></article>
    <article class="plan"><h3>Business</h3><p>$49</p><a class="plan__cta" href="/contact-sales" data-say="nutmeg">Talk to sales</a></article>
    <a href="/compare" data-say="otter">Compare plans</a>

- name: "An expired session turns the wizard's primary button into Start over"
  steps: |
    Click the "Confirm booking" button
    Expect "glacier"
  before: |
    <div class="wizard"><h2>Check your appointment</h2><p>Tuesday at 10:30</p>
    <div class="wizard__footer"><button type="button" class="btn btn-link" data-say="heron">Back</button>
    <button type="button" class="btn btn-primary" data-testid="wizard-primary" data-say="glacier">Confirm booking</button></div></div>
    <a href="/help" data-say="otter">Help</a>
  after: |
    <div class="wizard"><h2>Your hold has expired</h2><p>The slot was released.</p>
    <div class="wizard__footer"><button type="button" class="btn btn-link" data-say="heron">Back</button>
    <button type="button" class="btn btn-primary" data-testid="wizard-primary" data-say="glacier">Start over</button></div></div>
    <a href="/help" data-say="otter">Help</a>

- name: "One member's Remove button is gone while other rows keep theirs"
  steps: |
    Click the "Remove" button in the "editor@example.com" row
    Expect "papaya"
  before: |
    <h1>Members</h1><table><tbody>
    <tr id="member_1"><td>viewer@example.com</td><td>Can view</td><td><button class="btn-link" data-say="heron">Remove</button></td></tr>
    <tr id="member_2"><td>editor@example.com</td><td>Can edit</td><td><button class="btn-link" data-say="papaya">Remove</button></td></tr>
    <tr id="member_3"><td>guest@example.com</td><td>Can comment</td><td><button class="btn-link" data-say="otter">Remove</button></td></tr>
    </tbody></table>
  after: |
    <h1>Members</h1><table><tbody>
    <tr id="member_1"><td>viewer@example.com</td><td>Can view</td><td><button class="btn-link" data-say="papaya">Remove</button></td></tr>
    <tr id="member_2"><td>editor@example.com</td><td>Can edit</td><td><button class="btn-link" data-say="papaya">Resend invite</button></td></tr>
    <tr id="member_3"><td>guest@example.com</td><td>Can comment</td><td><button class="btn-link" data-say="papaya">Remove</button></td></tr>
    </tbody></table>

- name: "The return date is missing and the departure date is left"
  steps: |
    Type "2031-05-20" into the "Return date" field
    Expect "zircon"
  before: |
    <form action="/trains"><h2>Find trains</h2><label>Station <input name="station" data-say="heron"></label>
    <div class="dates"><label>Departure date <input type="date" name="outbound" class="date-input" data-say="otter"></label>
    <label>Return date <input type="date" name="inbound" class="date-input" data-say="zircon"></label>
    </div><button data-say="badger">Search</button></form>
  after: |
    <form action="/trains"><h2>Find trains</h2><label>Station <input name="station" data-say="heron"></label>
    <div class="dates"><label>Departure date <input type="date" name="outbound" class="date-input" data-say="zircon"></label>
    </div><button data-say="badger">Search</button></form>

- name: "Cancel order is replaced by a control that cancels the subscription"
  steps: |
    Click the "Cancel order" button
    Expect "thistle"
  before: |
    <h1>Coffee box, June</h1><p>Ships on the 12th</p><div class="actions">
    <a href="/orders/310/address" class="btn" data-say="heron">Edit address</a>
    <form method="post" action="/orders/310/cancel" class="button_to"><button type="submit" class="btn btn-outline-danger" data-say="thistle">Cancel order</button></form>
    <a href="/support" class="btn" data-say="otter">Get help</a></div>
  after: |
    <h1>Coffee box, June</h1><p>Ships on the 12th</p><div class="actions">
    <a href="/orders/310/address" class="btn" data-say="heron">Edit address</a>
    <form method="post" action="/subscriptions/52/cancel" class="button_to"><button type="submit" class="btn btn-outline-danger" data-say="thistle">Cancel subscription</button></form>
    <a href="/support" class="btn" data-say="otter">Get help</a></div>

- name: "The two-factor switch is dropped and a new switch takes its row"
  steps: |
    Check the "Two-factor authentication" checkbox
    Expect "mango"
  before: |
    <h2>Sign-in options</h2><form>
    <div class="setting"><input type="checkbox" id=":r1:" name="loginAlerts" class="switch" data-say="heron"><label for=":r1:">Alert me about new devices</label></div>
    <div class="setting"><input type="checkbox" id=":r2:" name="twoFactor" class="switch" data-say="mango"><label for=":r2:">Two-factor authentication</label></div>
    <button data-say="otter">Apply</button></form>
  after: |
    <h2>Sign-in options</h2><form>
    <div class="setting"><input type="checkbox" id=":r1:" name="loginAlerts" class="switch" data-say="heron"><label for=":r1:">Alert me about new devices</label></div>
    <div class="setting"><input type="checkbox" id=":r2:" name="shareUsage" class="switch" data-say="mango"><label for=":r2:">Share usage statistics</label></div>
    <button data-say="otter">Apply</button></form>

- name: "The main Add to basket is missing and a recommendation has a quick add"
  steps: |
    Click the "Add to basket" button
    Expect "basalt"
  before: |
    <main><h1>Road helmet</h1><p>£60.00</p>
    <form action="/basket/add"><input type="hidden" name="sku" value="HLM-1"><button class="btn add-to-basket" data-say="basalt">Add to basket</button></form>
    <a href="#reviews" data-say="heron">Reviews</a></main>
    <aside><h2>Goes well with</h2><article><h3>Bike bell</h3><form action="/basket/add"><input type="hidden" name="sku" value="BEL-4"><button class="btn add-to-basket" data-say="otter">Quick add</button></form></article></aside>
  after: |
    <main><h1>Road helmet</h1><p>£60.00</p>
    <div class="buy-box buy-box--loading"></div>
    <a href="#reviews" data-say="heron">Reviews</a></main>
    <aside><h2>Goes well with</h2><article><h3>Bike bell</h3><form action="/basket/add"><input type="hidden" name="sku" value="BEL-4"><button class="btn add-to-basket" data-say="basalt">Quick add</button></form></article></aside>

- name: "The customer reply box is replaced by an internal note box"
  steps: |
    Type "We have shipped it" into the "Reply to customer" field
    Expect "falcon"
  before: |
    <h1>Ticket 2207</h1><p>Where is my parcel?</p>
    <form action="/tickets/2207/replies" class="composer">
    <textarea name="body" class="composer__input" placeholder="Reply to customer" data-say="falcon"></textarea>
    <button type="button" data-say="heron">Attach</button> <button type="submit" data-say="otter">Send</button></form>
    <label>Tags <input name="tags" data-say="badger"></label>
  after: |
    <h1>Ticket 2207</h1><p>Where is my parcel?</p>
    <form action="/tickets/2207/notes" class="composer"><p>Only agents can see this.</p>
    <textarea name="body" class="composer__input" placeholder="Add an internal note" data-say="falcon"></textarea>
    <button type="button" data-say="heron">Attach</button> <button type="submit" data-say="otter">Add note</button></form>
    <label>Tags <input name="tags" data-say="badger"></label>

- name: "The amount became read-only text and the reference field moved up"
  steps: |
    Type "250" into the "Amount" field
    Expect "tamarind"
  before: |
    <form action="/cards/repay"><h2>Repay your card</h2>
    <div class="row"><label for="f1">Amount</label><input id="f1" name="amount" class="text-input" data-say="tamarind"></div>
    <div class="row"><label for="f2">Reference</label><input id="f2" name="reference" class="text-input" data-say="heron"></div>
    <button data-say="otter">Continue</button> <a href="/cards" data-say="badger">Cancel</a></form>
  after: |
    <form action="/cards/repay"><h2>Repay your card</h2>
    <p class="row">Minimum due: £25.00</p>
    <div class="row"><label for="f1">Reference</label><input id="f1" name="reference" class="text-input" data-say="tamarind"></div>
    <button data-say="otter">Continue</button> <a href="/cards" data-say="badger">Cancel</a></form>

- name: "The Settings menu item is gone and a footer link has a similar name"
  steps: |
    Click the "Settings" link
    Expect "lagoon"
  before: |
    <header><nav><a href="/home" class="link" data-say="heron">Home</a> <a href="/inbox" class="link" data-say="otter">Inbox</a> <a href="/settings" class="link" data-say="lagoon">Settings</a></nav></header>
    <main><h1>Good morning</h1><p>Nothing needs your attention.</p></main>
    <footer><a href="/legal" class="link" data-say="badger">Legal</a></footer>
  after: |
    <header><nav><a href="/home" class="link" data-say="heron">Home</a> <a href="/inbox" class="link" data-say="otter">Inbox</a></nav></header>
    <main><h1>Good morning</h1><p>Nothing needs your attention.</p></main>
    <footer><a href="/legal" class="link" data-say="badger">Legal</a> <a href="#cookie-settings" class="link" data-say="lagoon">Cookie settings</a></footer>

- name: "Apply filters is dropped and a reset button takes its style and place"
  steps: |
    Click the "Apply filters" button
    Expect "walnut"
  before: |
    <form action="/listings" class="filters"><h2>Narrow your search</h2>
    <label>Bedrooms <select name="beds"><option>Any</option><option>2</option></select></label> <label><input type="checkbox" name="garden" data-say="heron"> Garden</label>
    <div class="filters__footer"><button type="submit" class="btn btn-dark w-100" data-say="walnut">Apply filters</button></div></form>
    <a href="/listings/map" data-say="otter">Map view</a>
  after: |
    <form action="/listings" class="filters"><h2>Narrow your search</h2>
    <label>Bedrooms <select name="beds"><option>Any</option><option>2</option></select></label> <label><input type="checkbox" name="garden" data-say="heron"> Garden</label>
    <div class="filters__footer"><button type="reset" class="btn btn-dark w-100" data-say="walnut">Clear filters</button></div></form>
    <a href="/listings/map" data-say="otter">Map view</a>
