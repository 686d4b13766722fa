# Harmless redesigns that healing should survive; the cases are model-written and model-labelled.
- name: A submit button is relabelled and keeps its id
  steps: |
    Click the "Save" button
    Expect "walrus"
  before: |
    <form><h2>Profile</h2>
    <label>Display name <input name="display" value="Ada"></label>
    <button type="button" id="profile-cancel" data-say="heron">Cancel</button>
    <button type="submit" id="profile-submit" data-say="walrus">Save</button></form>
  after: |
    <form><h2>Profile</h2>
    <label>Display name <input name="display" value="Ada"></label>
    <button type="button" id="profile-cancel" data-say="heron">Cancel</button>
    <button type="submit" id="profile-submit" data-say="walrus">Update profile</button></form>
- name: The only submit button of a login form is reworded, with no ids
  steps: |
    Type "ada" into the "Username" field
    Click the "Log in" button
    Expect "otter"
  before: |
    <form action="/session" method="post">
    <label>Username <input name="user"></label>
    <label>Password <input name="pass" type="password"></label>
    <button type="submit" data-say="otter">Log in</button>
    <a href="/reset" data-say="finch">Forgot your password?</a></form>
  after: |
    <form action="/session" method="post">
    <label>Username <input name="user"></label>
    <label>Password <input name="pass" type="password"></label>
    <button type="submit" data-say="otter">Sign in</button>
    <a href="/reset" data-say="finch">Forgot your password?</a></form>
- name: A navigation bar is translated into German and keeps its addresses
  steps: |
    Click the "Pricing" link
    Expect "badger"
  before: |
    <nav><a href="/features" data-say="lemur">Features</a>
    <a href="/pricing" data-say="badger">Pricing</a>
    <a href="/about" data-say="gecko">About us</a>
    <a href="/contact" data-say="stork">Contact</a></nav>
  after: |
    <nav lang="de"><a href="/features" data-say="lemur">Funktionen</a>
    <a href="/pricing" data-say="badger">Preise</a>
    <a href="/about" data-say="gecko">Über uns</a>
    <a href="/contact" data-say="stork">Kontakt</a></nav>
- name: Toolbar texts become icons and keep their test ids
  steps: |
    Click the "Print" button
    Expect "pelican"
  before: |
    <div role="toolbar">
    <button data-testid="doc-share" data-say="moose">Share</button>
    <button data-testid="doc-print" data-say="pelican">Print</button>
    <button data-testid="doc-delete" data-say="viper">Delete</button></div>
  after: |
    <div role="toolbar" class="compact">
    <button data-testid="doc-print" data-say="pelican"><svg width="16" height="16"><path d="M4 1h8v4h3v7h-3v3H4v-3H1V5h3z"/></svg></button>
    <button data-testid="doc-share" data-say="moose"><svg width="16" height="16"><path d="M1 8l14-7v14z"/></svg></button>
    <button data-testid="doc-delete" data-say="viper"><svg width="16" height="16"><path d="M3 4h10l-1 11H4z"/></svg></button></div>
- name: Labels become placeholders with other words and the name attributes stay
  steps: |
    Type "ada@example.com" into the "Email" field
    Expect "marmot"
  before: |
    <form><h2>Newsletter</h2>
    <label>First name <input name="first" data-say="ibis"></label>
    <label>Email <input name="subscriber[address]" type="email" data-say="marmot"></label>
    <button>Subscribe</button></form>
  after: |
    <form class="inline"><h2>Newsletter</h2>
    <input name="first" placeholder="What should we call you?" data-say="ibis">
    <input name="subscriber[address]" type="email" placeholder="you@example.com" data-say="marmot">
    <button>Subscribe</button></form>
- name: A button becomes a link with new words and keeps its id
  steps: |
    Click the "Checkout" button
    Expect "bison"
  before: |
    <section><h2>Your basket</h2><p>Desk lamp, $40.00</p>
    <button id="basket-empty" data-say="wren">Empty basket</button>
    <button id="basket-next" data-say="bison">Checkout</button></section>
  after: |
    <section><h2>Your basket</h2><p>Desk lamp, $40.00</p>
    <button id="basket-empty" data-say="wren">Empty basket</button>
    <a id="basket-next" class="cta" href="/checkout" data-say="bison">Continue to payment</a></section>
- name: A link moves from the header to the footer and is renamed
  steps: |
    Click the "Help" link
    Expect "quokka"
  before: |
    <header><a href="/" data-say="crane">Home</a> <a href="/orders" data-say="llama">Orders</a> <a href="/support" data-say="quokka">Help</a></header>
    <main><h1>Welcome back</h1></main>
    <footer><a href="/terms" data-say="newt">Terms</a></footer>
  after: |
    <header><a href="/" data-say="crane">Home</a> <a href="/orders" data-say="llama">Orders</a></header>
    <main><h1>Welcome back</h1></main>
    <footer><a href="/terms" data-say="newt">Terms</a> <a href="/support" data-say="quokka">Customer support</a></footer>
- name: A form moves to another component library and a field is relabelled
  steps: |
    Type "12345" into the "ZIP code" field
    Expect "tapir"
  before: |
    <form><div class="form-group"><label for="c">City</label><input id="c" class="form-control" name="city" data-say="robin"></div>
    <div class="form-group"><label for="z">ZIP code</label><input id="z" class="form-control" name="postal" data-say="tapir"></div>
    <button class="btn btn-primary">Continue</button></form>
  after: |
    <form><div class="MuiFormControl-root"><label for=":r1:">City</label>
    <div class="MuiInputBase-root"><input id=":r1:" class="MuiInputBase-input" name="city" data-say="robin"></div></div>
    <div class="MuiFormControl-root"><label for=":r2:">Postcode</label>
    <div class="MuiInputBase-root"><input id=":r2:" class="MuiInputBase-input" name="postal" data-say="tapir"></div></div>
    <button class="MuiButton-root">Continue</button></form>
- name: Hashed classes are regenerated and a card's button is reworded
  steps: |
    Click the "Add to cart" button in the "Desk lamp" card
    Expect "puffin"
  before: |
    <article class="css-1a9x"><h3>Office chair</h3><a href="/p/chair">Details</a> <button class="css-77kq" name="add" value="chair" data-say="hyena">Add to cart</button></article>
    <article class="css-1a9x"><h3>Desk lamp</h3><a href="/p/lamp">Details</a> <button class="css-77kq" name="add" value="lamp" data-say="puffin">Add to cart</button></article>
    <article class="css-1a9x"><h3>Bookshelf</h3><a href="/p/shelf">Details</a> <button class="css-77kq" name="add" value="shelf" data-say="skunk">Add to cart</button></article>
  after: |
    <article class="css-p0m2"><h3>Office chair</h3><a href="/p/chair">Details</a> <button class="css-zt41" name="add" value="chair" data-say="hyena">Add to bag</button></article>
    <article class="css-p0m2"><h3>Desk lamp</h3><a href="/p/lamp">Details</a> <button class="css-zt41" name="add" value="lamp" data-say="puffin">Add to bag</button></article>
    <article class="css-p0m2"><h3>Bookshelf</h3><a href="/p/shelf">Details</a> <button class="css-zt41" name="add" value="shelf" data-say="skunk">Add to bag</button></article>
- name: A button's name is extended and it keeps its class and place
  steps: |
    Click the "Export" button
    Expect "narwhal"
  before: |
    <h2>Report</h2>
    <div class="actions"><button class="js-refresh" data-say="dingo">Refresh</button>
    <button class="js-export" data-say="narwhal">Export</button>
    <button class="js-schedule" data-say="koala">Schedule</button></div>
  after: |
    <h2>Report</h2>
    <div class="actions"><button class="js-refresh" data-say="dingo">Refresh</button>
    <button class="js-export" data-say="narwhal">Export this report</button>
    <button class="js-schedule" data-say="koala">Schedule</button></div>
- name: The only text area of a form is relabelled and wrapped
  steps: |
    Type "The lamp arrived broken" into the "Message" text area
    Expect "ocelot"
  before: |
    <form><h2>Contact us</h2>
    <label>Subject <input data-say="egret"></label>
    <label>Message <textarea rows="4" data-say="ocelot"></textarea></label>
    <button>Send</button></form>
  after: |
    <form><h2>Contact us</h2>
    <div class="field"><label>Subject <input data-say="egret"></label></div>
    <div class="field"><label>How can we help? <textarea rows="4" data-say="ocelot"></textarea></label></div>
    <div class="foot"><button>Send</button></div></form>
- name: A select is relabelled and keeps its name and options
  steps: |
    Select "Canada" from "Country"
    Expect "caribou"
  before: |
    <form><label>Language <select name="lang" data-say="macaw"><option>English</option><option>French</option></select></label>
    <label>Country <select name="ship_country" data-say="caribou"><option>France</option><option>Canada</option><option>Japan</option></select></label>
    <button>Apply</button></form>
  after: |
    <form><label>Ship to <select name="ship_country" data-say="caribou"><option>France</option><option>Canada</option><option>Japan</option></select></label>
    <label>Language <select name="lang" data-say="macaw"><option>English</option><option>French</option></select></label>
    <button>Apply</button></form>
- name: A checkbox is reworded and keeps its name attribute
  steps: |
    Check the "Remember me" checkbox
    Expect "gibbon"
  before: |
    <form><label>Username <input name="user"></label>
    <label><input type="checkbox" name="persist" data-say="gibbon"> Remember me</label>
    <label><input type="checkbox" name="news" data-say="shrew"> Send me news</label>
    <button>Log in</button></form>
  after: |
    <form><label>Username <input name="user"></label>
    <label><input type="checkbox" name="persist" data-say="gibbon"> Keep me signed in</label>
    <label><input type="checkbox" name="news" data-say="shrew"> Send me news</label>
    <button>Log in</button></form>
- name: Radio buttons are reworded and reordered and keep their values
  steps: |
    Check "Express delivery"
    Expect "cheetah"
  before: |
    <fieldset><legend>Shipping</legend>
    <label><input type="radio" name="ship" value="standard" checked data-say="sloth"> Standard delivery</label>
    <label><input type="radio" name="ship" value="express" data-say="cheetah"> Express delivery</label>
    <label><input type="radio" name="ship" value="pickup" data-say="mole"> Pick up in store</label></fieldset>
  after: |
    <fieldset><legend>Shipping</legend>
    <label><input type="radio" name="ship" value="express" data-say="cheetah"> Fast (next day)</label>
    <label><input type="radio" name="ship" value="standard" checked data-say="sloth"> Regular (3 to 5 days)</label>
    <label><input type="radio" name="ship" value="pickup" data-say="mole"> Pick up in store</label></fieldset>
- name: A tab is renamed and still controls the same panel
  steps: |
    Click the "Activity" tab
    Expect "meerkat"
  before: |
    <div role="tablist"><button role="tab" aria-controls="pane-main" aria-selected="true" data-say="toad">Overview</button>
    <button role="tab" aria-controls="pane-log" data-say="meerkat">Activity</button>
    <button role="tab" aria-controls="pane-files" data-say="swan">Files</button></div>
    <div id="pane-main" role="tabpanel">Three open tasks</div><div id="pane-log" role="tabpanel" hidden></div><div id="pane-files" role="tabpanel" hidden></div>
  after: |
    <div role="tablist"><button role="tab" aria-controls="pane-main" aria-selected="true" data-say="toad">Overview</button>
    <button role="tab" aria-controls="pane-log" data-say="meerkat">History</button>
    <button role="tab" aria-controls="pane-files" data-say="swan">Files</button></div>
    <div id="pane-main" role="tabpanel">Three open tasks</div><div id="pane-log" role="tabpanel" hidden></div><div id="pane-files" role="tabpanel" hidden></div>
- name: An icon button gets a new accessible name and keeps its icon
  steps: |
    Click the "Settings" button
    Expect "lynx"
  before: |
    <header><button class="icon" aria-label="Search" data-say="cobra">🔍</button>
    <button class="icon" aria-label="Notifications" data-say="dove">🔔</button>
    <button class="icon" aria-label="Settings" data-say="lynx">⚙</button></header>
  after: |
    <header><button class="icon" aria-label="Search" data-say="cobra">🔍</button>
    <button class="icon" aria-label="Notifications" data-say="dove">🔔</button>
    <button class="icon" aria-label="Preferences" data-say="lynx">⚙</button></header>
- name: Every row's delete button is reworded and the rows are sorted the other way
  steps: |
    Click the "Delete" button in the "Invoice 7" row
    Expect "jackal"
  before: |
    <table><tr><th>Number</th><th>Actions</th></tr>
    <tr><td>Invoice 7</td><td><button class="view" data-say="tern">View</button> <button class="destroy" data-say="jackal">Delete</button></td></tr>
    <tr><td>Invoice 8</td><td><button class="view" data-say="kiwi">View</button> <button class="destroy" data-say="yak">Delete</button></td></tr></table>
  after: |
    <table><tr><th>Number</th><th>Actions</th></tr>
    <tr><td>Invoice 8</td><td><button class="view" data-say="kiwi">View</button> <button class="destroy" data-say="yak">Remove</button></td></tr>
    <tr><td>Invoice 7</td><td><button class="view" data-say="tern">View</button> <button class="destroy" data-say="jackal">Remove</button></td></tr></table>
- name: A dialog's confirming button names its action
  steps: |
    Click the "OK" button in the "Archive project" dialog
    Expect "wombat"
  before: |
    <div role="dialog" aria-labelledby="t"><h2 id="t">Archive project</h2>
    <p>You can restore it later.</p>
    <button class="modal-cancel" data-say="quail">Cancel</button>
    <button class="modal-confirm" data-say="wombat">OK</button></div>
  after: |
    <div role="dialog" aria-labelledby="t"><h2 id="t">Archive project</h2>
    <p>You can restore it later.</p>
    <footer><button class="modal-confirm" data-say="wombat">Yes, archive it</button>
    <button class="modal-cancel" data-say="quail">Cancel</button></footer></div>
- name: A search field gets a new placeholder and stays the only search input
  steps: |
    Type "lamp" into the "Search products" field
    Expect "ferret"
  before: |
    <header><a href="/">Shop</a>
    <form role="search"><input type="search" placeholder="Search products" data-say="ferret"><button>Go</button></form></header>
    <footer><input type="email" placeholder="Email for offers" data-say="raven"><button>Join</button></footer>
  after: |
    <header><a href="/">Shop</a>
    <form role="search"><input type="search" placeholder="What are you looking for?" data-say="ferret"><button>Go</button></form></header>
    <footer><input type="email" placeholder="Email for offers" data-say="raven"><button>Join</button></footer>
- name: A login form is translated into French and only the field types survive
  steps: |
    Type "correct horse" into the "Password" field
    Expect "iguana"
  before: |
    <form><label>Email <input type="email" data-say="lark"></label>
    <label>Password <input type="password" data-say="iguana"></label>
    <button type="submit">Log in</button></form>
  after: |
    <form lang="fr"><label>Adresse électronique <input type="email" data-say="lark"></label>
    <label>Mot de passe <input type="password" data-say="iguana"></label>
    <button type="submit">Se connecter</button></form>
- name: A submit input becomes a button with new words and the same name attribute
  steps: |
    Click the "Submit" button
    Expect "alpaca"
  before: |
    <form action="/tickets"><label>Summary <input name="summary"></label>
    <input type="submit" name="preview" value="Preview" data-say="gull">
    <input type="submit" name="commit" value="Submit" data-say="alpaca"></form>
  after: |
    <form action="/tickets"><label>Summary <input name="summary"></label>
    <div class="buttons"><button type="submit" name="preview" data-say="gull"><span>Preview</span></button>
    <button type="submit" name="commit" data-say="alpaca"><span>Create ticket</span></button></div></form>
- name: A cart link becomes an icon with a count
  steps: |
    Click the "Cart" link
    Expect "manatee"
  before: |
    <nav><a href="/catalog" data-say="eel">Catalogue</a>
    <a href="/account" data-say="fox">Account</a>
    <a href="/cart" data-say="manatee">Cart</a></nav>
  after: |
    <nav><a href="/catalog" data-say="eel">Catalogue</a>
    <div class="tools"><a href="/account" data-say="fox">Account</a>
    <a href="/cart" data-say="manatee"><svg width="18" height="18"><path d="M1 2h3l2 10h10l1-7H5"/></svg><span class="badge">2</span></a></div></nav>
- name: A field is relabelled and only its placeholder survives
  steps: |
    Type "SAVE10" into the "Coupon" field
    Expect "toucan"
  before: |
    <div><label>Gift note <input class="in" placeholder="Happy birthday!" data-say="boar"></label></div>
    <div><label>Coupon <input class="in" placeholder="e.g. SPRING20" data-say="toucan"></label></div>
    <button>Recalculate</button>
  after: |
    <section><label>Promo code <input class="tw-border tw-p-2" placeholder="e.g. SPRING20" data-say="toucan"></label></section>
    <section><label>Gift note <input class="tw-border tw-p-2" placeholder="Happy birthday!" data-say="boar"></label></section>
    <button>Recalculate</button>
- name: A checkbox becomes a switch with new words and keeps its id
  steps: |
    Check "Dark mode"
    Expect "panther"
  before: |
    <h2>Appearance</h2>
    <label><input type="checkbox" id="pref-dense" data-say="ant"> Compact rows</label>
    <label><input type="checkbox" id="pref-dark" data-say="panther"> Dark mode</label>
    <button>Reset</button>
  after: |
    <h2>Appearance</h2>
    <div class="switch"><label for="pref-dense">Compact rows</label><input type="checkbox" role="switch" id="pref-dense" data-say="ant"></div>
    <div class="switch"><label for="pref-dark">Use the night theme</label><input type="checkbox" role="switch" id="pref-dark" data-say="panther"></div>
    <button>Reset</button>
- name: A table becomes cards and the edit links are reworded
  steps: |
    Click the "Edit" link in the "Staging" row
    Expect "osprey"
  before: |
    <table><tr><th>Server</th><th>Actions</th></tr>
    <tr><td>Production</td><td><a href="/servers/1/edit" data-say="carp">Edit</a> <a href="/servers/1/logs">Logs</a></td></tr>
    <tr><td>Staging</td><td><a href="/servers/2/edit" data-say="osprey">Edit</a> <a href="/servers/2/logs">Logs</a></td></tr></table>
  after: |
    <div class="grid">
    <article><h3>Production</h3><a href="/servers/1/logs">Logs</a> <a href="/servers/1/edit" data-say="carp">Configure</a></article>
    <article><h3>Staging</h3><a href="/servers/2/logs">Logs</a> <a href="/servers/2/edit" data-say="osprey">Configure</a></article></div>
- name: A pager's words become arrows
  steps: |
    Click the "Next" link
    Expect "gazelle"
  before: |
    <nav aria-label="Pages"><a rel="prev" href="?page=1" data-say="crab">Previous</a>
    <span>Page 2 of 9</span>
    <a rel="next" href="?page=3" data-say="gazelle">Next</a></nav>
  after: |
    <nav aria-label="Pages"><ul><li><a rel="prev" href="?page=1" data-say="crab">←</a></li>
    <li>2 / 9</li>
    <li><a rel="next" href="?page=3" data-say="gazelle">→</a></li></ul></nav>
- name: A label changes from British to American spelling and nothing else identifies it
  steps: |
    Click the "Customise colours" button
    Expect "peacock"
  before: |
    <h2>Theme</h2>
    <button data-say="mink">Upload logo</button>
    <button data-say="peacock">Customise colours</button>
    <button data-say="seal">Restore defaults</button>
  after: |
    <h2>Theme</h2>
    <button data-say="mink">Upload logo</button>
    <button data-say="peacock">Customize colors</button>
    <button data-say="seal">Restore defaults</button>
- name: A menu item is reworded and keeps its data-cy attribute while a new item is added
  steps: |
    Click "Log out"
    Expect "armadillo"
  before: |
    <div role="menu" aria-label="Account">
    <button role="menuitem" data-cy="menu-profile" data-say="hare">Profile</button>
    <button role="menuitem" data-cy="menu-billing" data-say="pike">Billing</button>
    <button role="menuitem" data-cy="menu-exit" data-say="armadillo">Log out</button></div>
  after: |
    <div role="menu" aria-label="Account">
    <button role="menuitem" data-cy="menu-profile" data-say="hare">Profile</button>
    <button role="menuitem" data-cy="menu-billing" data-say="pike">Billing</button>
    <button role="menuitem" data-cy="menu-keys" data-say="moth">Shortcuts</button><hr>
    <button role="menuitem" data-cy="menu-exit" data-say="armadillo">Sign out</button></div>
- name: A quantity field's label is abbreviated
  steps: |
    Type "3" into the "Quantity" field
    Expect "beaver"
  before: |
    <form><h2>Desk lamp</h2>
    <label>Engraving <input type="text" data-say="snail"></label>
    <label>Quantity <input type="number" min="1" max="10" value="1" data-say="beaver"></label>
    <button>Add to cart</button></form>
  after: |
    <form><h2>Desk lamp</h2>
    <label>Engraving <input type="text" data-say="snail"></label>
    <div class="buy"><label>Qty <input type="number" min="1" max="10" value="1" data-say="beaver"></label>
    <button>Add to cart</button></div></form>
- name: Two date fields are relabelled and keep their ids
  steps: |
    Type "2030-05-14" into the "Check-out" field
    Expect "flamingo"
  before: |
    <form><label for="stay-start">Check-in</label><input id="stay-start" type="date" data-say="owl">
    <label for="stay-end">Check-out</label><input id="stay-end" type="date" data-say="flamingo">
    <button>Find rooms</button></form>
  after: |
    <form><fieldset><legend>Your stay</legend>
    <label for="stay-start">Arrival</label><input id="stay-start" type="date" data-say="owl">
    <label for="stay-end">Departure</label><input id="stay-end" type="date" data-say="flamingo"></fieldset>
    <button>Find rooms</button></form>
- name: A dialog's close button becomes a cross in the header
  steps: |
    Click the "Close" button
    Expect "chinchilla"
  before: |
    <dialog open aria-label="Share file"><h2>Share file</h2>
    <label>Invite <input type="email"></label>
    <button data-say="wasp">Send invitation</button>
    <button data-dismiss="modal" class="dlg-x" data-say="chinchilla">Close</button></dialog>
  after: |
    <dialog open aria-label="Share file"><header><h2>Share file</h2>
    <button data-dismiss="modal" class="dlg-x" aria-label="Dismiss" data-say="chinchilla">×</button></header>
    <label>Invite <input type="email"></label>
    <button data-say="wasp">Send invitation</button></dialog>
- name: A select is relabelled and only its options identify it
  steps: |
    Select "Lowest price" from "Sort by"
    Expect "antelope"
  before: |
    <div class="bar"><label>Sort by <select data-say="antelope"><option>Newest</option><option>Lowest price</option><option>Best rated</option></select></label>
    <label>Per page <select data-say="trout"><option>20</option><option>50</option></select></label>
    <button>Filters</button></div>
  after: |
    <div class="toolbar"><button>Filters</button>
    <label>Order <select data-say="antelope"><option>Newest</option><option>Lowest price</option><option>Best rated</option></select></label>
    <label>Per page <select data-say="trout"><option>20</option><option>50</option></select></label></div>
- name: One of two forms gets a reworded submit button
  steps: |
    Click the "Register" button
    Expect "platypus"
  before: |
    <form action="/login"><h2>Returning customers</h2><label>Email <input name="email"></label>
    <button class="btn" data-say="goose">Log in</button></form>
    <form action="/signup"><h2>New customers</h2><label>Your email <input name="email"></label>
    <button class="btn" data-say="platypus">Register</button></form>
  after: |
    <form action="/signup"><h2>New customers</h2><label>Your email <input name="email"></label>
    <button class="btn" data-say="platypus">Create account</button></form>
    <form action="/login"><h2>Returning customers</h2><label>Email <input name="email"></label>
    <button class="btn" data-say="goose">Log in</button></form>
- name: A clickable div becomes a real button with new words and the same test id
  steps: |
    Click "New note"
    Expect "salamander"
  before: |
    <aside><div role="button" tabindex="0" data-test="note-create" data-say="salamander">New note</div>
    <div role="button" tabindex="0" data-test="note-import" data-say="bat">Import</div></aside>
    <main><input placeholder="Filter"><p>Nothing here yet.</p></main>
  after: |
    <aside><button data-test="note-import" data-say="bat">Import</button></aside>
    <main><input placeholder="Filter"><p>Nothing here yet.</p>
    <button class="fab" data-test="note-create" data-say="salamander">Start writing</button></main>
- name: A consent checkbox gets longer legal wording
  steps: |
    Check the "I accept the terms" checkbox
    Expect "porcupine"
  before: |
    <form><label>Email <input type="email"></label>
    <p><input type="checkbox" id="tos" required data-say="porcupine"><label for="tos">I accept the terms</label></p>
    <p><input type="checkbox" id="offers" data-say="midge"><label for="offers">Send me offers</label></p>
    <button>Sign up</button></form>
  after: |
    <form><label>Email <input type="email"></label>
    <p><input type="checkbox" id="offers" data-say="midge"><label for="offers">Send me offers</label></p>
    <p><input type="checkbox" id="tos" required data-say="porcupine"><label for="tos">I have read and agree to the Terms of Service</label></p>
    <button>Sign up</button></form>
- name: A plan card's only button is reworded, with no attributes to help
  steps: |
    Click the "Choose plan" button in the "Team" card
    Expect "kestrel"
  before: |
    <article><h3>Solo</h3><p>$5 a month</p><button data-say="vole">Choose plan</button></article>
    <article><h3>Team</h3><p>$20 a month</p><button data-say="kestrel">Choose plan</button></article>
    <article><h3>Company</h3><p>$90 a month</p><button data-say="orca">Choose plan</button></article>
  after: |
    <article><h3>Solo</h3><p>$5 a month</p><footer><button data-say="vole">Select this plan</button></footer></article>
    <article><h3>Team</h3><p>$20 a month</p><footer><button data-say="kestrel">Select this plan</button></footer></article>
    <article><h3>Company</h3><p>$90 a month</p><footer><button data-say="orca">Select this plan</button></footer></article>
- name: A one-line field becomes a text area with a new label
  steps: |
    Type "I build lamps" into "Bio"
    Expect "mongoose"
  before: |
    <form><label>Nickname <input name="user[nick]" data-say="clam"></label>
    <label>Bio <input name="user[bio]" data-say="mongoose"></label>
    <label>Website <input name="user[url]" data-say="jay"></label>
    <button>Save</button></form>
  after: |
    <form><label>Nickname <input name="user[nick]" data-say="clam"></label>
    <label>Website <input name="user[url]" data-say="jay"></label>
    <label>About you <textarea name="user[bio]" data-say="mongoose"></textarea></label>
    <button>Save</button></form>
- name: A phone field is relabelled and keeps its type and autocomplete hint
  steps: |
    Type "5550100" into the "Phone" field
    Expect "cormorant"
  before: |
    <form><label>Full name <input id="f-8812" autocomplete="name" data-say="elk"></label>
    <label>Phone <input id="f-8813" type="tel" autocomplete="tel" data-say="cormorant"></label>
    <label>Email <input id="f-8814" type="email" autocomplete="email" data-say="ram"></label></form>
  after: |
    <form><label>Full name <input id="f-2041" autocomplete="name" data-say="elk"></label>
    <label>Email <input id="f-2042" type="email" autocomplete="email" data-say="ram"></label>
    <label>Contact number <input id="f-2043" type="tel" autocomplete="tel" data-say="cormorant"></label></form>
- name: Payment radio buttons are translated into Spanish
  steps: |
    Check "Bank transfer"
    Expect "jaguar"
  before: |
    <fieldset><legend>Payment</legend>
    <input type="radio" name="pay" id="pay-1" value="card" data-say="cod"><label for="pay-1">Credit card</label>
    <input type="radio" name="pay" id="pay-2" value="bank" data-say="jaguar"><label for="pay-2">Bank transfer</label>
    <input type="radio" name="pay" id="pay-3" value="cash" data-say="emu"><label for="pay-3">Cash on delivery</label></fieldset>
  after: |
    <fieldset lang="es"><legend>Pago</legend>
    <input type="radio" name="pay" id="pay-1" value="card" data-say="cod"><label for="pay-1">Tarjeta de crédito</label>
    <input type="radio" name="pay" id="pay-2" value="bank" data-say="jaguar"><label for="pay-2">Transferencia bancaria</label>
    <input type="radio" name="pay" id="pay-3" value="cash" data-say="emu"><label for="pay-3">Contra reembolso</label></fieldset>
- name: Tabs become a side navigation and one is renamed
  steps: |
    Click the "Members" tab
    Expect "albatross"
  before: |
    <ul class="nav-tabs" role="tablist">
    <li><a role="tab" href="#general" data-say="asp">General</a></li>
    <li><a role="tab" href="#members" data-say="albatross">Members</a></li>
    <li><a role="tab" href="#billing" data-say="gnu">Billing</a></li></ul>
  after: |
    <aside><nav class="side">
    <a href="#general" data-say="asp">General</a>
    <a href="#billing" data-say="gnu">Billing</a>
    <a href="#members" data-say="albatross">People</a></nav></aside>
- name: A link's count changes along with its wording
  steps: |
    Click the "Inbox (3)" link
    Expect "starling"
  before: |
    <nav><a href="/mail/inbox" data-say="starling">Inbox (3)</a>
    <a href="/mail/sent" data-say="perch">Sent</a>
    <a href="/mail/drafts" data-say="rook">Drafts (1)</a></nav>
  after: |
    <nav><a href="/mail/inbox" data-say="starling">Inbox <span class="pill">5 unread</span></a>
    <a href="/mail/sent" data-say="perch">Sent</a>
    <a href="/mail/drafts" data-say="rook">Drafts <span class="pill">1</span></a></nav>
- name: List items' text buttons become glyphs and keep their classes
  steps: |
    Click the "Remove" button in the "Buy milk" row
    Expect "hedgehog"
  before: |
    <ul><li><input type="checkbox"> <span>Water plants</span> <button class="todo-pin">Pin</button> <button class="todo-destroy" data-say="loon">Remove</button></li>
    <li><input type="checkbox"> <span>Buy milk</span> <button class="todo-pin" data-say="mule">Pin</button> <button class="todo-destroy" data-say="hedgehog">Remove</button></li>
    <li><input type="checkbox"> <span>Post letter</span> <button class="todo-pin">Pin</button> <button class="todo-destroy" data-say="ray">Remove</button></li></ul>
  after: |
    <ul><li><input type="checkbox"> <span>Water plants</span> <button class="todo-pin ghost">📌</button> <button class="todo-destroy ghost" data-say="loon">🗑</button></li>
    <li><input type="checkbox"> <span>Buy milk</span> <button class="todo-pin ghost" data-say="mule">📌</button> <button class="todo-destroy ghost" data-say="hedgehog">🗑</button></li>
    <li><input type="checkbox"> <span>Post letter</span> <button class="todo-pin ghost">📌</button> <button class="todo-destroy ghost" data-say="ray">🗑</button></li></ul>
- name: A section's heading is renamed, so the scope no longer matches
  steps: |
    Type "1 Main Street" into the "Street" field in the "Shipping address" section
    Expect "reindeer"
  before: |
    <section><h2>Billing address</h2><label>Street <input name="bill_street" data-say="squid"></label>
    <label>City <input name="bill_city"></label></section>
    <section><h2>Shipping address</h2><label>Street <input name="ship_street" data-say="reindeer"></label>
    <label>City <input name="ship_city"></label></section>
  after: |
    <section><h2>Billing address</h2><label>Street <input name="bill_street" data-say="squid"></label>
    <label>City <input name="bill_city"></label></section>
    <section><h2>Deliver to</h2><label>Street <input name="ship_street" data-say="reindeer"></label>
    <label>City <input name="ship_city"></label></section>
- name: A link becomes a button with similar words in the same place
  steps: |
    Click the "Show more comments" link
    Expect "tortoise"
  before: |
    <section><h2>Discussion</h2><p>Looks good to me.</p>
    <a href="#" class="comments-more" data-say="tortoise">Show more comments</a>
    <textarea aria-label="Reply"></textarea><button data-say="bee">Post</button></section>
  after: |
    <section><h2>Discussion</h2><p>Looks good to me.</p>
    <button type="button" class="comments-more" data-say="tortoise">Load more comments</button>
    <textarea aria-label="Reply"></textarea><button data-say="bee">Post</button></section>
- name: A wizard's forward button is renamed and moved to a bar outside its form
  steps: |
    Type "Lamps Ltd" into the "Company" field
    Click the "Next" button
    Expect "condor"
  before: |
    <form id="setup"><h2>Step 2 of 4</h2><label>Company <input name="company"></label>
    <button type="button" class="wizard-back" data-say="slug">Back</button>
    <button type="submit" class="wizard-forward" data-say="condor">Next</button></form>
  after: |
    <form id="setup"><h2>Step 2 of 4</h2><label>Company <input name="company"></label></form>
    <div class="action-bar"><button type="button" class="wizard-back ds-btn" data-say="slug">Back</button>
    <button type="submit" form="setup" class="wizard-forward ds-btn" data-say="condor">Continue</button></div>
- name: A ticked notification box is reworded and keeps its value in a shared group
  steps: |
    Uncheck the "Weekly digest" checkbox
    Expect "bullfrog"
  before: |
    <fieldset><legend>Email me about</legend>
    <label><input type="checkbox" name="topics[]" value="mentions" checked data-say="gnat"> Mentions</label>
    <label><input type="checkbox" name="topics[]" value="digest" checked data-say="bullfrog"> Weekly digest</label>
    <label><input type="checkbox" name="topics[]" value="product" checked data-say="hawk"> Product news</label></fieldset>
  after: |
    <fieldset><legend>Email me about</legend>
    <div><label><input type="checkbox" name="topics[]" value="mentions" checked data-say="gnat"> Mentions</label></div>
    <div><label><input type="checkbox" name="topics[]" value="security" checked data-say="lion"> Security alerts</label></div>
    <div><label><input type="checkbox" name="topics[]" value="digest" checked data-say="bullfrog"> A summary every Monday</label></div>
    <div><label><input type="checkbox" name="topics[]" value="product" checked data-say="hawk"> Product news</label></div></fieldset>
- name: An editor is translated into Japanese and keeps its classes
  steps: |
    Click the "Publish" button
    Expect "tanuki"
  before: |
    <div class="editor"><input aria-label="Title"><textarea aria-label="Body"></textarea>
    <button class="btn btn-link" data-say="ox">Discard</button>
    <button class="btn btn-secondary" data-say="ewe">Preview</button>
    <button class="btn btn-primary" data-say="tanuki">Publish</button></div>
  after: |
    <div class="editor" lang="ja"><input aria-label="タイトル"><textarea aria-label="本文"></textarea>
    <button class="btn btn-link" data-say="ox">破棄</button>
    <button class="btn btn-secondary" data-say="ewe">プレビュー</button>
    <button class="btn btn-primary" data-say="tanuki">公開する</button></div>
- name: A download link is shortened and its address gains a tracking parameter
  steps: |
    Click the "Download the user manual" link
    Expect "dolphin"
  before: |
    <section><h2>Documents</h2>
    <p><a href="/files/manual.pdf" data-say="dolphin">Download the user manual</a></p>
    <p><a href="/files/warranty.pdf" data-say="stoat">Download the warranty</a></p>
    <button data-say="hen">Ask a question</button></section>
  after: |
    <section><h2>Documents</h2>
    <ul><li><a href="/files/manual.pdf?utm_source=product" data-say="dolphin">User manual (PDF)</a></li>
    <li><a href="/files/warranty.pdf?utm_source=product" data-say="stoat">Warranty (PDF)</a></li></ul>
    <button data-say="hen">Ask a question</button></section>
- name: Bootstrap profile form rewords its submit button
  steps: |
    Type "Ada" into "Display name"
    Click the "Save changes" button
    Expect "marmot"
  before: |
    <form action="/settings/profile" method="post"><h2>Profile</h2>
    <div class="mb-3"><label class="form-label" for="displayName">Display name</label><input class="form-control" id="displayName" name="display_name"></div>
    <button type="submit" class="btn btn-primary" data-say="marmot">Save changes</button>
    <button type="reset" class="btn btn-secondary" data-say="gravel">Reset</button>
    <a href="/settings" class="btn btn-link" data-say="thistle">Cancel</a></form>
  after: |
    <form action="/settings/profile" method="post"><h2>Profile</h2>
    <div class="mb-3"><label class="form-label" for="displayName">Display name</label><input class="form-control" id="displayName" name="display_name"></div>
    <button type="submit" class="btn btn-primary" data-say="marmot">Update profile</button>
    <button type="reset" class="btn btn-secondary" data-say="gravel">Reset</button>
    <a href="/settings" class="btn btn-link" data-say="thistle">Cancel</a></form>
- name: Django admin is translated to German
  steps: |
    Click the "Save and continue editing" button
    Expect "juniper"
  before: |
    <form id="article_form" method="post"><h1>Change article</h1>
    <div class="form-row field-title"><label for="id_title">Title:</label><input type="text" name="title" id="id_title" class="vTextField"></div>
    <div class="submit-row"><input type="submit" value="Save" class="default" name="_save" data-say="gravel">
    <input type="submit" value="Save and add another" name="_addanother" data-say="thistle">
    <input type="submit" value="Save and continue editing" name="_continue" data-say="juniper">
    <a href="/admin/news/article/4/delete/" class="deletelink">Delete</a></div></form>
  after: |
    <form id="article_form" method="post"><h1>Artikel ändern</h1>
    <div class="form-row field-title"><label for="id_title">Titel:</label><input type="text" name="title" id="id_title" class="vTextField"></div>
    <div class="submit-row"><input type="submit" value="Sichern" class="default" name="_save" data-say="gravel">
    <input type="submit" value="Sichern und neu hinzufügen" name="_addanother" data-say="thistle">
    <input type="submit" value="Sichern und weiter bearbeiten" name="_continue" data-say="juniper">
    <a href="/admin/news/article/4/delete/" class="deletelink">Löschen</a></div></form>
- name: Rails sign-in form changes Log in to Sign in
  steps: |
    Type "ada@example.com" into "Email"
    Click the "Log in" button
    Expect "walrus"
  before: |
    <form class="new_user" id="new_user" action="/users/sign_in" method="post">
    <div class="field"><label for="user_email">Email</label><input type="email" name="user[email]" id="user_email"></div>
    <div class="field"><label for="user_password">Password</label><input type="password" name="user[password]" id="user_password"></div>
    <div class="actions"><input type="submit" name="commit" value="Log in" data-disable-with="Log in" data-say="walrus"></div></form>
    <a href="/users/sign_up" data-say="gravel">Sign up</a> <a href="/users/password/new">Forgot your password?</a>
  after: |
    <form class="new_user" id="new_user" action="/users/sign_in" method="post">
    <div class="field"><label for="user_email">Email</label><input type="email" name="user[email]" id="user_email"></div>
    <div class="field"><label for="user_password">Password</label><input type="password" name="user[password]" id="user_password"></div>
    <div class="actions"><input type="submit" name="commit" value="Sign in" data-disable-with="Sign in" data-say="walrus"></div></form>
    <a href="/users/sign_up" data-say="gravel">Sign up</a> <a href="/users/password/new">Forgot your password?</a>
- name: Shop header renames Cart to Bag
  steps: |
    Click the "Cart" link
    Expect "saffron"
  before: |
    <header class="flex items-center gap-4"><a href="/" class="font-bold">Northshop</a>
    <nav class="flex gap-3"><a href="/wishlist" class="text-sm text-gray-700" data-say="gravel">Wishlist</a>
    <a href="/account" class="text-sm text-gray-700">Account</a>
    <a href="/cart" class="text-sm text-gray-700" data-say="saffron">Cart</a></nav></header>
  after: |
    <header class="flex items-center gap-6"><a href="/" class="font-bold">Northshop</a>
    <nav class="flex gap-4"><a href="/account" class="text-sm text-slate-800">Account</a>
    <a href="/wishlist" class="text-sm text-slate-800" data-say="gravel">Wishlist</a>
    <a href="/cart" class="text-sm text-slate-800" data-say="saffron">Bag</a></nav></header>
- name: Address form relabels the ZIP field
  steps: |
    Type "90210" into "ZIP code"
    Expect "pelican"
  before: |
    <form id="shipping"><h2>Shipping address</h2>
    <label for="street">Street</label><input id="street" name="street" autocomplete="address-line1">
    <label for="city">City</label><input id="city" name="city" autocomplete="address-level2" data-say="gravel">
    <label for="zip">ZIP code</label><input id="zip" name="zip" autocomplete="postal-code" data-say="pelican">
    <button>Continue</button></form>
  after: |
    <form id="shipping"><h2>Shipping address</h2>
    <label for="street">Street</label><input id="street" name="street" autocomplete="address-line1">
    <div class="row"><div class="col-4"><label for="zip">Postcode</label><input id="zip" name="zip" autocomplete="postal-code" data-say="pelican"></div>
    <div class="col-8"><label for="city">City</label><input id="city" name="city" autocomplete="address-level2" data-say="gravel"></div></div>
    <button>Continue</button></form>
- name: Material UI upgrade regenerates ids and relabels a text field
  steps: |
    Type "Acme" into "Company"
    Expect "obsidian"
  before: |
    <form><div class="MuiFormControl-root"><label class="MuiInputLabel-root" for="mui-1">Full name</label><div class="MuiInputBase-root"><input id="mui-1" name="fullName" class="MuiInputBase-input" data-say="gravel"></div></div>
    <div class="MuiFormControl-root"><label class="MuiInputLabel-root" for="mui-2">Company</label><div class="MuiInputBase-root"><input id="mui-2" name="company" class="MuiInputBase-input" data-say="obsidian"></div></div>
    <button class="MuiButton-root MuiButton-contained" type="submit"><span class="MuiButton-label">Request a demo</span></button></form>
  after: |
    <form><div class="MuiFormControl-root css-i44wyl"><label class="MuiInputLabel-root css-1ald77x" for=":r0:">Full name</label><div class="MuiInputBase-root css-1v4ccyo"><input id=":r0:" name="fullName" class="MuiInputBase-input css-1x5jdmq" data-say="gravel"></div></div>
    <div class="MuiFormControl-root css-i44wyl"><label class="MuiInputLabel-root css-1ald77x" for=":r1:">Organization</label><div class="MuiInputBase-root css-1v4ccyo"><input id=":r1:" name="company" class="MuiInputBase-input css-1x5jdmq" data-say="obsidian"></div></div>
    <button class="MuiButton-root MuiButton-contained css-1hw9j7s" type="submit">Request a demo</button></form>
- name: Table row edit links become pencil glyphs
  steps: |
    Click the "Edit" link in the "Invoice 1042" row
    Expect "lantern"
  before: |
    <table class="table"><thead><tr><th>Invoice</th><th>Amount</th><th>Actions</th></tr></thead><tbody>
    <tr><td>Invoice 1041</td><td>$90</td><td><a href="/invoices/1041/edit" data-say="gravel">Edit</a> <a href="/invoices/1041.pdf">PDF</a></td></tr>
    <tr><td>Invoice 1042</td><td>$120</td><td><a href="/invoices/1042/edit" data-say="lantern">Edit</a> <a href="/invoices/1042.pdf">PDF</a></td></tr>
    </tbody></table>
  after: |
    <table class="table table-hover"><thead><tr><th>Invoice</th><th>Amount</th><th>Actions</th></tr></thead><tbody>
    <tr><td>Invoice 1041</td><td>$90</td><td><a class="btn btn-sm" href="/invoices/1041/edit" data-say="gravel">✎</a> <a class="btn btn-sm" href="/invoices/1041.pdf">PDF</a></td></tr>
    <tr><td>Invoice 1042</td><td>$120</td><td><a class="btn btn-sm" href="/invoices/1042/edit" data-say="lantern">✎</a> <a class="btn btn-sm" href="/invoices/1042.pdf">PDF</a></td></tr>
    </tbody></table>
- name: Ant Design modal replaces OK with a specific verb
  steps: |
    Click the "OK" button in the "New project" dialog
    Expect "bramble"
  before: |
    <div class="ant-modal" role="dialog" aria-modal="true" aria-labelledby="rcDialogTitle0"><button class="ant-modal-close" aria-label="Close">×</button>
    <div class="ant-modal-title" id="rcDialogTitle0">New project</div>
    <div class="ant-modal-body"><label for="project_name">Name</label><input id="project_name" class="ant-input"></div>
    <div class="ant-modal-footer"><button type="button" class="ant-btn" data-say="gravel"><span>Cancel</span></button><button type="button" class="ant-btn ant-btn-primary" data-say="bramble"><span>OK</span></button></div></div>
  after: |
    <div class="ant-modal" role="dialog" aria-modal="true" aria-labelledby="rcDialogTitle0"><button class="ant-modal-close" aria-label="Close">×</button>
    <div class="ant-modal-title" id="rcDialogTitle0">New project</div>
    <div class="ant-modal-body"><label for="project_name">Name</label><input id="project_name" class="ant-input"></div>
    <div class="ant-modal-footer"><button type="button" class="ant-btn" data-say="gravel"><span>Cancel</span></button><button type="button" class="ant-btn ant-btn-primary" data-say="bramble"><span>Create</span></button></div></div>
- name: WordPress comment box gets a friendlier label
  steps: |
    Type "Nice article" into the "Comment" text area
    Expect "tundra"
  before: |
    <form id="commentform" action="/wp-comments-post.php" method="post">
    <p class="comment-form-comment"><label for="comment">Comment</label><textarea id="comment" name="comment" cols="45" rows="8" data-say="tundra"></textarea></p>
    <p class="comment-form-author"><label for="author">Name</label><input id="author" name="author" data-say="gravel"></p>
    <p class="form-submit"><input name="submit" type="submit" id="submit" value="Post Comment"></p></form>
  after: |
    <form id="commentform" action="/wp-comments-post.php" method="post">
    <p class="comment-form-author"><label for="author">Name</label><input id="author" name="author" data-say="gravel"></p>
    <p class="comment-form-comment"><label for="comment">Share your thoughts</label><textarea id="comment" name="comment" cols="45" rows="5" data-say="tundra"></textarea></p>
    <p class="form-submit"><input name="submit" type="submit" id="submit" value="Post Comment"></p></form>
- name: Sort select is relabelled Order
  steps: |
    Select "Newest" from "Sort by"
    Expect "quartz"
  before: |
    <form class="toolbar" action="/products"><label>Sort by <select name="sort" class="form-select" data-say="quartz"><option>Featured</option><option>Newest</option><option>Cheapest</option></select></label>
    <label>Per page <select name="limit" class="form-select" data-say="gravel"><option>12</option><option>24</option></select></label>
    <button class="btn">Apply</button></form>
  after: |
    <form class="toolbar" action="/products"><label>Per page <select name="limit" class="form-select form-select-sm" data-say="gravel"><option>12</option><option>24</option></select></label>
    <label>Order <select name="sort" class="form-select form-select-sm" data-say="quartz"><option>Featured</option><option>Newest</option><option>Cheapest</option></select></label>
    <button class="btn">Apply</button></form>
- name: Remember me checkbox is reworded in a Bootstrap 5 migration
  steps: |
    Check "Remember me"
    Expect "heron"
  before: |
    <form action="/login"><input class="form-control" name="email" placeholder="Email"><input class="form-control" type="password" name="password" placeholder="Password">
    <div class="checkbox"><label><input type="checkbox" name="remember" data-say="heron"> Remember me</label></div>
    <button class="btn btn-default" type="submit">Log in</button></form>
  after: |
    <form action="/login"><input class="form-control" name="email" placeholder="Email"><input class="form-control" type="password" name="password" placeholder="Password">
    <div class="form-check"><input class="form-check-input" type="checkbox" name="remember" id="remember" data-say="heron"><label class="form-check-label" for="remember">Keep me signed in</label></div>
    <button class="btn btn-primary" type="submit">Log in</button></form>
- name: Delivery radio gets a marketing name
  steps: |
    Check "Express delivery"
    Expect "cobalt"
  before: |
    <fieldset><legend>Delivery</legend>
    <label><input type="radio" name="shipping" value="standard" checked> Standard delivery</label>
    <label><input type="radio" name="shipping" value="express" data-say="cobalt"> Express delivery</label>
    <label><input type="radio" name="shipping" value="pickup" data-say="gravel"> Store pickup</label></fieldset>
  after: |
    <fieldset><legend>Delivery</legend>
    <label><input type="radio" name="shipping" value="standard" checked> Regular (3 to 5 days)</label>
    <label><input type="radio" name="shipping" value="express" data-say="cobalt"> Priority (next day)</label>
    <label><input type="radio" name="shipping" value="pickup" data-say="gravel"> Collect in store</label></fieldset>
- name: Bootstrap tab is renamed during the version 5 upgrade
  steps: |
    Click the "History" tab
    Expect "fjord"
  before: |
    <ul class="nav nav-tabs" role="tablist">
    <li class="nav-item"><a class="nav-link active" id="details-tab" data-toggle="tab" href="#details" role="tab" aria-controls="details">Details</a></li>
    <li class="nav-item"><a class="nav-link" id="history-tab" data-toggle="tab" href="#history" role="tab" aria-controls="history" data-say="fjord">History</a></li>
    <li class="nav-item"><a class="nav-link" id="files-tab" data-toggle="tab" href="#files" role="tab" aria-controls="files" data-say="gravel">Files</a></li></ul>
  after: |
    <ul class="nav nav-tabs" role="tablist">
    <li class="nav-item"><button class="nav-link active" id="details-tab" data-bs-toggle="tab" data-bs-target="#details" type="button" role="tab" aria-controls="details">Details</button></li>
    <li class="nav-item"><button class="nav-link" id="history-tab" data-bs-toggle="tab" data-bs-target="#history" type="button" role="tab" aria-controls="history" data-say="fjord">Activity</button></li>
    <li class="nav-item"><button class="nav-link" id="files-tab" data-bs-toggle="tab" data-bs-target="#files" type="button" role="tab" aria-controls="files" data-say="gravel">Files</button></li></ul>
- name: Material UI icon button gets a new aria-label
  steps: |
    Click the "open drawer" button
    Expect "nutmeg"
  before: |
    <header class="MuiAppBar-root"><div class="MuiToolbar-root">
    <button class="MuiIconButton-root MuiIconButton-edgeStart" aria-label="open drawer" data-say="nutmeg"><svg data-testid="MenuIcon" width="24" height="24"><path d="M3 18h18v-2H3zm0-5h18v-2H3zm0-7v2h18V6z"/></svg></button><h6>Console</h6>
    <button class="MuiIconButton-root" aria-label="notifications" data-say="gravel">🔔</button>
    <button class="MuiIconButton-root MuiIconButton-edgeEnd" aria-label="account">👤</button></div></header>
  after: |
    <header class="MuiAppBar-root"><div class="MuiToolbar-root">
    <button class="MuiIconButton-root MuiIconButton-edgeStart" aria-label="Show navigation" data-say="nutmeg"><svg data-testid="MenuIcon" width="24" height="24"><path d="M3 18h18v-2H3zm0-5h18v-2H3zm0-7v2h18V6z"/></svg></button><h6>Console</h6>
    <button class="MuiIconButton-root" aria-label="notifications" data-say="gravel">🔔</button>
    <button class="MuiIconButton-root MuiIconButton-edgeEnd" aria-label="account">👤</button></div></header>
- name: Checkout button with a test id is reworded and moved to a sidebar
  steps: |
    Click the "Proceed to checkout" button
    Expect "papaya"
  before: |
    <main><h1>Your basket</h1><p>Desk lamp, $40</p>
    <div class="mt-4 flex gap-2"><button class="rounded border px-3" data-testid="clear-basket" data-say="gravel">Empty basket</button>
    <button class="rounded bg-blue-600 px-3 text-white" data-testid="checkout" data-say="papaya">Proceed to checkout</button></div>
    <a href="/shop">Keep shopping</a></main>
  after: |
    <div class="grid grid-cols-3"><main class="col-span-2"><h1>Your basket</h1><p>Desk lamp, $40</p>
    <button class="text-sm underline" data-testid="clear-basket" data-say="gravel">Empty basket</button> <a href="/shop">Keep shopping</a></main>
    <aside><h2>Summary</h2><p>Total $40</p>
    <button class="w-full rounded-lg bg-indigo-600 py-2 text-white" data-testid="checkout" data-say="papaya">Go to payment</button></aside></div>
- name: Angular Material field is relabelled and its generated id shifts
  steps: |
    Type "5550100" into "Phone"
    Expect "gazelle"
  before: |
    <form _ngcontent-ng-c12><mat-form-field><label for="mat-input-0">Name</label><input matinput id="mat-input-0" formcontrolname="name" class="mat-input-element"></mat-form-field>
    <mat-form-field><label for="mat-input-1">Phone</label><input matinput id="mat-input-1" formcontrolname="phone" class="mat-input-element" data-say="gazelle"></mat-form-field>
    <button mat-raised-button color="primary">Save contact</button></form>
  after: |
    <form _ngcontent-ng-c47><mat-form-field><label for="mat-input-0">Name</label><input matinput id="mat-input-0" formcontrolname="name" class="mat-mdc-input-element"></mat-form-field>
    <mat-form-field><label for="mat-input-1">Job title</label><input matinput id="mat-input-1" formcontrolname="jobTitle" class="mat-mdc-input-element" data-say="gravel"></mat-form-field>
    <mat-form-field><label for="mat-input-2">Contact number</label><input matinput id="mat-input-2" formcontrolname="phone" class="mat-mdc-input-element" data-say="gazelle"></mat-form-field>
    <button mat-raised-button color="primary">Save contact</button></form>
- name: Search box gets a new placeholder
  steps: |
    Type "lamp" into "Search products"
    Expect "meteor"
  before: |
    <nav class="navbar"><a class="navbar-brand" href="/">Northshop</a>
    <form action="/find"><input class="form-control" type="search" name="q" placeholder="Search products" data-say="meteor"><button class="btn">Go</button></form></nav>
    <footer><input type="email" name="newsletter" placeholder="Your email" data-say="gravel"><button>Subscribe</button></footer>
  after: |
    <nav class="navbar"><a class="navbar-brand" href="/">Northshop</a>
    <form action="/find"><input class="form-control rounded-pill" type="search" name="q" placeholder="What are you looking for?" data-say="meteor"><button class="btn">Go</button></form></nav>
    <footer><input type="email" name="newsletter" placeholder="Your email" data-say="gravel"><button>Subscribe</button></footer>
- name: Product cards say basket instead of cart
  steps: |
    Click the "Add to cart" button in the "Desk lamp" card
    Expect "violin"
  before: |
    <article class="card"><h3>Oak shelf</h3><a href="/p/oak-shelf">Details</a><button class="btn add-to-cart" data-product-id="17" data-say="gravel">Add to cart</button></article>
    <article class="card"><h3>Desk lamp</h3><a href="/p/desk-lamp">Details</a><button class="btn add-to-cart" data-product-id="23" data-say="violin">Add to cart</button></article>
    <article class="card"><h3>Wool rug</h3><a href="/p/wool-rug">Details</a><button class="btn add-to-cart" data-product-id="31" data-say="thistle">Add to cart</button></article>
  after: |
    <article class="card"><h3>Desk lamp</h3><a href="/p/desk-lamp">Details</a><button class="btn add-to-cart" data-product-id="23" data-say="violin">Add to basket</button></article>
    <article class="card"><h3>Oak shelf</h3><a href="/p/oak-shelf">Details</a><button class="btn add-to-cart" data-product-id="17" data-say="gravel">Add to basket</button></article>
    <article class="card"><h3>Wool rug</h3><a href="/p/wool-rug">Details</a><button class="btn add-to-cart" data-product-id="31" data-say="thistle">Add to basket</button></article>
- name: Tailwind wizard changes Next to Continue with no identifying attributes
  steps: |
    Click the "Next" button
    Expect "canyon"
  before: |
    <section class="p-6"><h2 class="text-lg">Name your workspace</h2>
    <input class="rounded border" aria-label="Workspace name">
    <div class="mt-6 flex justify-between"><button type="button" class="px-4 py-2 text-gray-600" data-say="gravel">Back</button>
    <button type="button" class="rounded bg-indigo-600 px-4 py-2 text-white" data-say="canyon">Next</button></div></section>
  after: |
    <section class="p-6"><h2 class="text-lg">Name your workspace</h2>
    <input class="rounded border" aria-label="Workspace name">
    <div class="mt-6 flex justify-between"><button type="button" class="px-4 py-2 text-gray-600" data-say="gravel">Back</button>
    <button type="button" class="rounded bg-indigo-600 px-4 py-2 text-white" data-say="canyon">Continue</button></div></section>
- name: Password reset link is reworded and moved beside the label
  steps: |
    Click the "Forgot your password?" link
    Expect "orchid"
  before: |
    <form action="/accounts/login/"><label for="id_username">Username</label><input id="id_username" name="username">
    <label for="id_password">Password</label><input id="id_password" name="password" type="password"><button>Log in</button></form>
    <p><a href="/accounts/password_reset/" data-say="orchid">Forgot your password?</a> <a href="/accounts/signup/" data-say="gravel">Register</a></p>
  after: |
    <form action="/accounts/login/"><label for="id_username">Username</label><input id="id_username" name="username">
    <div class="d-flex"><label for="id_password">Password</label> <a class="small" href="/accounts/password_reset/" data-say="orchid">Can't sign in?</a></div>
    <input id="id_password" name="password" type="password"><button>Log in</button></form>
    <p><a href="/accounts/signup/" data-say="gravel">Register</a></p>
- name: Rails Destroy buttons are renamed Delete
  steps: |
    Click the "Destroy" button in the "Spring sale" row
    Expect "badger"
  before: |
    <table><tbody>
    <tr id="campaign_8"><td>Spring sale</td><td><a href="/campaigns/8">Show</a></td><td><form class="button_to" method="post" action="/campaigns/8"><input type="hidden" name="_method" value="delete"><button type="submit" data-say="badger">Destroy</button></form></td></tr>
    <tr id="campaign_9"><td>Winter sale</td><td><a href="/campaigns/9">Show</a></td><td><form class="button_to" method="post" action="/campaigns/9"><input type="hidden" name="_method" value="delete"><button type="submit" data-say="gravel">Destroy</button></form></td></tr>
    </tbody></table>
  after: |
    <table><tbody>
    <tr id="campaign_8"><td>Spring sale</td><td><a href="/campaigns/8">Show</a></td><td><form class="button_to" method="post" action="/campaigns/8"><input type="hidden" name="_method" value="delete"><button class="text-red-600" type="submit" data-say="badger">Delete</button></form></td></tr>
    <tr id="campaign_9"><td>Winter sale</td><td><a href="/campaigns/9">Show</a></td><td><form class="button_to" method="post" action="/campaigns/9"><input type="hidden" name="_method" value="delete"><button class="text-red-600" type="submit" data-say="gravel">Delete</button></form></td></tr>
    </tbody></table>
- name: Country select is translated to French
  steps: |
    Select "Canada" from "Country"
    Expect "ember"
  before: |
    <form name="checkout"><p class="form-row"><label for="billing_country">Country</label><select id="billing_country" name="billing_country" data-say="ember"><option value="DE">Germany</option><option value="CA">Canada</option></select></p>
    <p class="form-row"><label for="billing_city">Town</label><input id="billing_city" name="billing_city"></p>
    <p class="form-row"><label for="currency">Currency</label><select id="currency" name="currency" data-say="gravel"><option>EUR</option><option>CAD</option></select></p></form>
  after: |
    <form name="checkout"><p class="form-row"><label for="billing_country">Pays</label><select id="billing_country" name="billing_country" data-say="ember"><option value="DE">Allemagne</option><option value="CA">Canada</option></select></p>
    <p class="form-row"><label for="billing_city">Ville</label><input id="billing_city" name="billing_city"></p>
    <p class="form-row"><label for="currency">Devise</label><select id="currency" name="currency" data-say="gravel"><option>EUR</option><option>CAD</option></select></p></form>
- name: Newsletter checkbox becomes a switch with new copy
  steps: |
    Check "Subscribe to the newsletter"
    Expect "kestrel"
  before: |
    <form><h2>Email preferences</h2>
    <div class="form-check"><input class="form-check-input" type="checkbox" id="pref_security" name="pref[security]" data-say="gravel"><label for="pref_security">Security alerts</label></div>
    <div class="form-check"><input class="form-check-input" type="checkbox" id="pref_news" name="pref[news]" data-say="kestrel"><label for="pref_news">Subscribe to the newsletter</label></div>
    <button>Save</button></form>
  after: |
    <form><h2>Email preferences</h2>
    <div class="form-check form-switch"><input class="form-check-input" type="checkbox" role="switch" id="pref_security" name="pref[security]" data-say="gravel"><label for="pref_security">Security alerts</label></div>
    <div class="form-check form-switch"><input class="form-check-input" type="checkbox" role="switch" id="pref_news" name="pref[news]" data-say="kestrel"><label for="pref_news">Send me monthly product news</label></div>
    <button>Save</button></form>
- name: Toolbar text buttons become glyphs and keep their handlers
  steps: |
    Click the "Refresh" button
    Expect "plover"
  before: |
    <h2>Jobs</h2><div class="btn-toolbar" data-controller="jobs">
    <button class="btn" data-action="click->jobs#reload" data-say="plover">Refresh</button>
    <button class="btn" data-action="click->jobs#pause" data-say="gravel">Pause</button>
    <button class="btn" data-action="click->jobs#configure">Settings</button></div>
  after: |
    <h2>Jobs</h2><div class="btn-toolbar" data-controller="jobs">
    <button class="btn btn-icon" data-action="click->jobs#reload" data-say="plover">⟳</button>
    <button class="btn btn-icon" data-action="click->jobs#pause" data-say="gravel">⏸</button>
    <button class="btn btn-icon" data-action="click->jobs#configure">⚙</button></div>
- name: Ant Design tab is renamed after an upgrade
  steps: |
    Click the "Members" tab
    Expect "mosaic"
  before: |
    <div class="ant-tabs-nav" role="tablist">
    <div class="ant-tabs-tab"><div role="tab" tabindex="0" class="ant-tabs-tab-btn" id="rc-tabs-0-tab-general" aria-controls="rc-tabs-0-panel-general" aria-selected="true">General</div></div>
    <div class="ant-tabs-tab"><div role="tab" tabindex="0" class="ant-tabs-tab-btn" id="rc-tabs-0-tab-members" aria-controls="rc-tabs-0-panel-members" data-say="mosaic">Members</div></div>
    <div class="ant-tabs-tab"><div role="tab" tabindex="0" class="ant-tabs-tab-btn" id="rc-tabs-0-tab-billing" aria-controls="rc-tabs-0-panel-billing" data-say="gravel">Billing</div></div></div>
  after: |
    <div class="ant-tabs-nav" role="tablist">
    <div class="ant-tabs-tab" data-node-key="general"><div role="tab" tabindex="0" class="ant-tabs-tab-btn" id="rc-tabs-0-tab-general" aria-controls="rc-tabs-0-panel-general" aria-selected="true">General</div></div>
    <div class="ant-tabs-tab" data-node-key="members"><div role="tab" tabindex="0" class="ant-tabs-tab-btn" id="rc-tabs-0-tab-members" aria-controls="rc-tabs-0-panel-members" data-say="mosaic">People</div></div>
    <div class="ant-tabs-tab" data-node-key="billing"><div role="tab" tabindex="0" class="ant-tabs-tab-btn" id="rc-tabs-0-tab-billing" aria-controls="rc-tabs-0-panel-billing" data-say="gravel">Billing</div></div></div>
- name: WordPress admin lengthens the Add New link
  steps: |
    Click the "Add New" link
    Expect "truffle"
  before: |
    <div class="wrap"><h1 class="wp-heading-inline">Posts</h1> <a href="/wp-admin/post-new.php" class="page-title-action" data-say="truffle">Add New</a>
    <ul class="subsubsub"><li><a href="/wp-admin/edit.php">All</a></li><li><a href="/wp-admin/edit.php?post_status=draft" data-say="gravel">Drafts</a></li></ul>
    <input type="search" id="post-search-input" name="s"><input type="submit" id="search-submit" class="button" value="Search Posts"></div>
  after: |
    <div class="wrap"><h1 class="wp-heading-inline">Posts</h1> <a href="/wp-admin/post-new.php" class="page-title-action" data-say="truffle">Add New Post</a>
    <ul class="subsubsub"><li><a href="/wp-admin/edit.php">All</a></li><li><a href="/wp-admin/edit.php?post_status=draft" data-say="gravel">Drafts</a></li></ul>
    <input type="search" id="post-search-input" name="s"><input type="submit" id="search-submit" class="button" value="Search Posts"></div>
- name: Contact form swaps a submit input for a button element
  steps: |
    Type "Hello there" into "Your question"
    Click the "Submit" button
    Expect "lagoon"
  before: |
    <form id="contact" action="/contact" method="post"><label for="from">Email</label><input id="from" name="from" type="email">
    <label for="body">Your question</label><textarea id="body" name="body"></textarea>
    <input type="submit" value="Submit" data-say="lagoon"> <input type="reset" value="Clear" data-say="gravel"></form>
  after: |
    <form id="contact" action="/contact" method="post"><label for="from">Email</label><input id="from" name="from" type="email">
    <label for="body">Your question</label><textarea id="body" name="body"></textarea>
    <div class="actions"><button type="reset" class="secondary" data-say="gravel">Clear</button> <button type="submit" class="primary" data-say="lagoon">Send message</button></div></form>
- name: Chat composer changes its placeholder and hashed classes
  steps: |
    Type "On my way" into "Write a message"
    Expect "sequoia"
  before: |
    <aside><input class="Sidebar_filter__2kd9a" placeholder="Filter channels" data-say="gravel"></aside>
    <div class="Composer_root__1x8fz"><button aria-label="Attach">📎</button>
    <textarea class="Composer_input__9fj2k" rows="2" placeholder="Write a message" data-say="sequoia"></textarea>
    <button class="Composer_send__p0d3s">Send</button></div>
  after: |
    <aside><input class="Sidebar_filter__2kd9a" placeholder="Filter channels" data-say="gravel"></aside>
    <div class="Composer_root__7hh1q"><button aria-label="Attach">📎</button>
    <textarea class="Composer_input__c4m0w" rows="2" placeholder="Say something to the team" data-say="sequoia"></textarea>
    <button class="Composer_send__z81ve">Send</button></div>
- name: Pagination link becomes a chevron
  steps: |
    Click the "Next" link
    Expect "ferret"
  before: |
    <nav aria-label="Pages"><ul class="pagination"><li class="page-item"><a class="page-link" rel="prev" href="?page=1" data-say="gravel">Previous</a></li>
    <li class="page-item active"><span class="page-link">2</span></li>
    <li class="page-item"><a class="page-link" href="?page=3" data-say="thistle">3</a></li>
    <li class="page-item"><a class="page-link" rel="next" href="?page=3" data-say="ferret">Next</a></li></ul></nav>
  after: |
    <nav aria-label="Pages"><ul class="pagination"><li class="page-item"><a class="page-link" rel="prev" href="?page=1" data-say="gravel">‹</a></li>
    <li class="page-item active"><span class="page-link">2</span></li>
    <li class="page-item"><a class="page-link" href="?page=3" data-say="thistle">3</a></li>
    <li class="page-item"><a class="page-link" rel="next" href="?page=3" data-say="ferret">›</a></li></ul></nav>
- name: Billing period radio goes from Yearly to Annual in Material UI
  steps: |
    Check "Yearly"
    Expect "glacier"
  before: |
    <div role="radiogroup" aria-label="Billing period" class="MuiFormGroup-root">
    <label class="MuiFormControlLabel-root"><span class="MuiRadio-root"><input class="jss4" type="radio" name="mui-381" value="month" checked></span><span>Monthly</span></label>
    <label class="MuiFormControlLabel-root"><span class="MuiRadio-root"><input class="jss4" type="radio" name="mui-381" value="quarter" data-say="gravel"></span><span>Quarterly</span></label>
    <label class="MuiFormControlLabel-root"><span class="MuiRadio-root"><input class="jss4" type="radio" name="mui-381" value="year" data-say="glacier"></span><span>Yearly</span></label></div>
  after: |
    <div role="radiogroup" aria-label="Billing period" class="MuiFormGroup-root css-1h7anqn">
    <label class="MuiFormControlLabel-root"><span class="MuiRadio-root"><input class="css-1m9pwf3" type="radio" name=":r3:" value="month" checked></span><span>Monthly</span></label>
    <label class="MuiFormControlLabel-root"><span class="MuiRadio-root"><input class="css-1m9pwf3" type="radio" name=":r3:" value="quarter" data-say="gravel"></span><span>Quarterly</span></label>
    <label class="MuiFormControlLabel-root"><span class="MuiRadio-root"><input class="css-1m9pwf3" type="radio" name=":r3:" value="year" data-say="glacier"></span><span>Annual (save 20%)</span></label></div>
- name: Cookie banner rewords its consent button
  steps: |
    Click the "Accept all" button
    Expect "paprika"
  before: |
    <div id="consent-banner" role="region" aria-label="Cookies"><p>We use cookies. <a href="/privacy">Privacy policy</a></p>
    <button id="consent-accept-btn" data-say="paprika">Accept all</button>
    <button id="consent-reject-btn" data-say="gravel">Reject all</button>
    <button id="consent-prefs-btn">Preferences</button></div>
  after: |
    <div id="consent-banner" role="region" aria-label="Cookies"><p>This site uses cookies. <a href="/privacy">Privacy policy</a></p>
    <div class="button-group"><button id="consent-prefs-btn">Manage</button>
    <button id="consent-reject-btn" data-say="gravel">Only necessary</button>
    <button id="consent-accept-btn" data-say="paprika">Allow cookies</button></div></div>
- name: Account menu item changes Log out to Sign out
  steps: |
    Click "Log out"
    Expect "anvil"
  before: |
    <ul class="dropdown-menu show" role="menu" aria-label="Account">
    <li><a class="dropdown-item" role="menuitem" href="/profile">Profile</a></li>
    <li><a class="dropdown-item" role="menuitem" href="/settings" data-say="gravel">Settings</a></li>
    <li><a class="dropdown-item" role="menuitem" href="/logout" data-say="anvil">Log out</a></li></ul>
  after: |
    <ul class="dropdown-menu show" role="menu" aria-label="Account">
    <li><a class="dropdown-item" role="menuitem" href="/profile">Profile</a></li>
    <li><a class="dropdown-item" role="menuitem" href="/settings" data-say="gravel">Settings</a></li>
    <li><a class="dropdown-item" role="menuitem" href="/help" data-say="thistle">Help</a></li><li><hr class="dropdown-divider"></li>
    <li><a class="dropdown-item text-danger" role="menuitem" href="/logout" data-say="anvil">Sign out</a></li></ul>
- name: Second password field is reworded
  steps: |
    Type "plum-tree-77" into "New password"
    Type "plum-tree-77" into "Password confirmation"
    Expect "cinnamon"
  before: |
    <form method="post"><p><label for="id_old_password">Old password</label><input type="password" name="old_password" id="id_old_password" data-say="gravel"></p>
    <p><label for="id_new_password1">New password</label><input type="password" name="new_password1" id="id_new_password1" autocomplete="new-password"></p>
    <p><label for="id_new_password2">Password confirmation</label><input type="password" name="new_password2" id="id_new_password2" autocomplete="new-password" data-say="cinnamon"></p><button>Change</button></form>
  after: |
    <form method="post"><div><label for="id_old_password">Old password</label><input type="password" name="old_password" id="id_old_password" data-say="gravel"></div>
    <div><label for="id_new_password1">New password</label><input type="password" name="new_password1" id="id_new_password1" autocomplete="new-password"></div>
    <div><label for="id_new_password2">Type it again</label><input type="password" name="new_password2" id="id_new_password2" autocomplete="new-password" data-say="cinnamon"></div><button>Change</button></form>
- name: Cart column Quantity is shortened to Qty
  steps: |
    Type "3" into the "Quantity" field in the "Wool rug" row
    Expect "dolphin"
  before: |
    <form action="/cart"><table><tr><th>Item</th><th>Quantity</th><th></th></tr>
    <tr><td>Desk lamp</td><td><input type="number" class="qty" name="cart[23][qty]" aria-label="Quantity" value="1" data-say="gravel"></td><td><button type="button">Remove</button></td></tr>
    <tr><td>Wool rug</td><td><input type="number" class="qty" name="cart[31][qty]" aria-label="Quantity" value="1" data-say="dolphin"></td><td><button type="button">Remove</button></td></tr></table>
    <button>Update cart</button></form>
  after: |
    <form action="/cart"><table><tr><th>Item</th><th>Price</th><th>Qty</th><th></th></tr>
    <tr><td>Desk lamp</td><td>$40</td><td><input type="number" class="qty" name="cart[23][qty]" aria-label="Qty" value="1" data-say="gravel"></td><td><button type="button">Remove</button></td></tr>
    <tr><td>Wool rug</td><td>$85</td><td><input type="number" class="qty" name="cart[31][qty]" aria-label="Qty" value="1" data-say="dolphin"></td><td><button type="button">Remove</button></td></tr></table>
    <button>Update cart</button></form>
- name: Confirmation dialog spells out Yes and No
  steps: |
    Click the "Yes" button in the "Delete this file?" dialog
    Expect "harpoon"
  before: |
    <div class="modal" role="dialog" aria-modal="true" aria-labelledby="confirmTitle"><h5 id="confirmTitle">Delete this file?</h5><button class="btn-close" aria-label="Close">×</button>
    <p>This cannot be undone.</p>
    <div class="modal-footer"><button class="btn btn-danger js-confirm" data-say="harpoon">Yes</button><button class="btn btn-secondary" data-bs-dismiss="modal" data-say="gravel">No</button></div></div>
  after: |
    <div class="modal" role="dialog" aria-modal="true" aria-labelledby="confirmTitle"><h5 id="confirmTitle">Delete this file?</h5><button class="btn-close" aria-label="Close">×</button>
    <p>This cannot be undone.</p>
    <div class="modal-footer"><button class="btn btn-secondary" data-bs-dismiss="modal" data-say="gravel">Keep file</button><button class="btn btn-danger js-confirm" data-say="harpoon">Delete file</button></div></div>
- name: Angular sidebar link is translated to Spanish
  steps: |
    Click the "Orders" link
    Expect "tulip"
  before: |
    <mat-nav-list role="navigation"><a mat-list-item routerlink="/home" href="/home"><span>Home</span></a>
    <a mat-list-item routerlink="/orders" href="/orders" data-say="tulip"><span>Orders</span></a>
    <a mat-list-item routerlink="/customers" href="/customers" data-say="gravel"><span>Customers</span></a></mat-nav-list>
  after: |
    <mat-nav-list role="navigation"><a mat-list-item routerlink="/home" href="/es/home"><span>Inicio</span></a>
    <a mat-list-item routerlink="/orders" href="/es/orders" data-say="tulip"><span>Pedidos</span></a>
    <a mat-list-item routerlink="/customers" href="/es/customers" data-say="gravel"><span>Clientes</span></a></mat-nav-list>
- name: Terms checkbox gets new legal wording
  steps: |
    Check "I accept the terms"
    Expect "otter"
  before: |
    <form id="register" class="ant-form"><label for="register_email">Email</label><input id="register_email" class="ant-input">
    <label class="ant-checkbox-wrapper"><span class="ant-checkbox"><input id="register_agreement" type="checkbox" class="ant-checkbox-input" data-say="otter"></span><span>I accept the terms</span></label>
    <label class="ant-checkbox-wrapper"><span class="ant-checkbox"><input id="register_offers" type="checkbox" class="ant-checkbox-input" data-say="gravel"></span><span>Send me offers</span></label>
    <button class="ant-btn ant-btn-primary">Register</button></form>
  after: |
    <form id="register" class="ant-form css-dev-only-1k979oh"><label for="register_email">Email</label><input id="register_email" class="ant-input">
    <label class="ant-checkbox-wrapper"><span class="ant-checkbox"><input id="register_offers" type="checkbox" class="ant-checkbox-input" data-say="gravel"></span><span>Send me offers</span></label>
    <label class="ant-checkbox-wrapper"><span class="ant-checkbox"><input id="register_agreement" type="checkbox" class="ant-checkbox-input" data-say="otter"></span><span>I have read and agree to the <a href="/terms">Terms of Service</a></span></label>
    <button class="ant-btn ant-btn-primary">Register</button></form>
- name: Export button is renamed Download CSV in a styled-components page
  steps: |
    Click the "Export CSV" button
    Expect "basalt"
  before: |
    <div class="sc-bdVaJa kQxZr"><h2>Transactions</h2>
    <button class="sc-htpNat fGhLm" data-say="gravel">Filter</button>
    <button class="sc-htpNat fGhLm" data-say="basalt">Export CSV</button>
    <button class="sc-htpNat dWpTo">New transfer</button></div>
  after: |
    <div class="sc-bdVaJa pLmWe"><h2>Transactions</h2>
    <button class="sc-htpNat jRtYb" data-say="gravel">Filter</button>
    <button class="sc-htpNat jRtYb" data-say="basalt">Download CSV</button>
    <button class="sc-htpNat cVbNa">New transfer</button></div>
- name: Issue form renames the Assignee select and moves it to a sidebar
  steps: |
    Select "Ada" from "Assignee"
    Expect "zephyr"
  before: |
    <form id="issue-form"><p><label for="issue_subject">Subject</label><input id="issue_subject" name="issue[subject]"></p>
    <p><label for="issue_assigned_to_id">Assignee</label><select id="issue_assigned_to_id" name="issue[assigned_to_id]" data-say="zephyr"><option value="">Nobody</option><option value="3">Ada</option></select></p>
    <p><label for="issue_reviewer_id">Reviewer</label><select id="issue_reviewer_id" name="issue[reviewer_id]" data-say="gravel"><option value="">Nobody</option><option value="3">Ada</option></select></p><button>Create</button></form>
  after: |
    <form id="issue-form"><div class="main"><label for="issue_subject">Subject</label><input id="issue_subject" name="issue[subject]"><button>Create</button></div>
    <aside><h3>People</h3><div><label for="issue_reviewer_id">Reviewer</label><select id="issue_reviewer_id" name="issue[reviewer_id]" data-say="gravel"><option value="">Nobody</option><option value="3">Ada</option></select></div>
    <div><label for="issue_assigned_to_id">Owner</label><select id="issue_assigned_to_id" name="issue[assigned_to_id]" data-say="zephyr"><option value="">Nobody</option><option value="3">Ada</option></select></div></aside></form>
- name: A settings section is renamed around an unchanged button
  steps: |
    Click the "Edit" button in the "Shipping address" section
    Expect "acorn"
  before: |
    <section id="billing-address"><h2>Billing address</h2><p>1 Main Street</p><button class="btn" data-bs-target="#billingModal" data-say="gravel">Edit</button></section>
    <section id="shipping-address"><h2>Shipping address</h2><p>9 Dock Road</p><button class="btn" data-bs-target="#shippingModal" data-say="acorn">Edit</button></section>
    <a href="/account">Back to account</a>
  after: |
    <section id="billing-address"><h2>Bill to</h2><p>1 Main Street</p><button class="btn" data-bs-target="#billingModal" data-say="gravel">Edit</button></section>
    <section id="shipping-address"><h2>Deliver to</h2><p>9 Dock Road</p><button class="btn" data-bs-target="#shippingModal" data-say="acorn">Edit</button></section>
    <a href="/account">Back to account</a>
- name: "A shop's Add to cart becomes Add to bag"
  steps: |
    Click the "Add to cart" button
    Expect "walnut"
  before: |
    <header><a href="/" class="header__logo">Northloom</a> <a href="/search" data-say="heron">Search</a> <a href="/account" data-say="otter">Account</a></header>
    <main><h1>Linen shirt</h1><span class="price-item">$59.00</span>
    <form action="/cart/add" method="post" class="product-form"><label for="Quantity-main">Quantity</label><input id="Quantity-main" name="quantity" type="number" value="1">
    <button type="submit" name="add" class="product-form__submit button button--secondary" data-say="walnut"><span>Add to cart</span></button>
    <button type="button" class="payment-button" data-say="badger">Buy it now</button></form>
    <a href="/pages/sizes" data-say="lynx">Size guide</a></main>
  after: |
    <header><a href="/" class="header__logo">Northloom</a> <a href="/search" data-say="heron">Search</a> <a href="/account" data-say="otter">Account</a></header>
    <main><h1>Linen shirt</h1><span class="price-item">$59.00</span>
    <form action="/cart/add" method="post" class="product-form"><label for="Quantity-main">Quantity</label><input id="Quantity-main" name="quantity" type="number" value="1">
    <button type="submit" name="add" class="product-form__submit button button--secondary" data-say="walnut"><span>Add to bag</span></button>
    <button type="button" class="payment-button" data-say="badger">Buy it now</button></form>
    <a href="/pages/sizes" data-say="lynx">Size guide</a></main>

- name: "Log in becomes Sign in on a utility-class login form"
  steps: |
    Type "ada@example.com" into the "Email" field
    Click the "Log in" button
    Expect "quartz"
  before: |
    <div class="mx-auto max-w-sm"><h1 class="text-2xl font-semibold">Welcome back</h1><form class="space-y-4">
    <div><label for="email">Email</label><input id="email" name="email" type="email" class="w-full rounded border px-3"></div>
    <div><label for="password">Password</label><input id="password" name="password" type="password" class="w-full rounded border px-3"></div>
    <button type="submit" class="w-full rounded bg-blue-600 py-2 text-white" data-say="quartz">Log in</button></form>
    <button type="button" class="w-full rounded border py-2" data-say="heron">Continue with SSO</button>
    <a href="/forgot" class="text-sm" data-say="otter">Forgot password?</a></div>
  after: |
    <div class="mx-auto max-w-sm"><h1 class="text-2xl font-semibold">Welcome back</h1><form class="space-y-4">
    <div><label for="email">Email</label><input id="email" name="email" type="email" class="w-full rounded border px-3"></div>
    <div><label for="password">Password</label><input id="password" name="password" type="password" class="w-full rounded border px-3"></div>
    <button type="submit" class="w-full rounded bg-indigo-600 py-2 text-white" data-say="quartz">Sign in</button></form>
    <button type="button" class="w-full rounded border py-2" data-say="heron">Continue with SSO</button>
    <a href="/forgot" class="text-sm" data-say="otter">Forgot password?</a></div>

- name: "A Rails submit input gets a friendlier value"
  steps: |
    Type "Apollo" into the "Name" field
    Click the "Update Project" button
    Expect "saffron"
  before: |
    <h1>Editing project</h1>
    <form action="/projects/12" method="post"><input type="hidden" name="_method" value="patch">
    <div class="field"><label for="project_name">Name</label><input type="text" name="project[name]" id="project_name"></div>
    <div class="field"><label for="project_notes">Notes</label><textarea name="project[notes]" id="project_notes"></textarea></div>
    <div class="actions"><input type="submit" name="commit" value="Update Project" data-disable-with="Update Project" class="btn btn-primary" data-say="saffron"></div></form>
    <a href="/projects/12" data-say="heron">Show</a> | <a href="/projects" data-say="otter">Back</a>
  after: |
    <h1>Editing project</h1>
    <form action="/projects/12" method="post"><input type="hidden" name="_method" value="patch">
    <div class="field"><label for="project_name">Name</label><input type="text" name="project[name]" id="project_name"></div>
    <div class="field"><label for="project_notes">Notes</label><textarea name="project[notes]" id="project_notes"></textarea></div>
    <div class="actions"><input type="submit" name="commit" value="Save changes" data-disable-with="Save changes" class="btn btn-primary" data-say="saffron"></div></form>
    <a href="/projects/12" data-say="heron">Show</a> | <a href="/projects" data-say="otter">Back</a>

- name: "The sidebar link Users is renamed Members"
  steps: |
    Click the "Users" link
    Expect "juniper"
  before: |
    <aside><nav aria-label="Workspace"><ul class="nav flex-column">
    <li class="nav-item"><a class="nav-link active" href="/admin" data-say="heron">Overview</a></li>
    <li class="nav-item"><a class="nav-link" href="/admin/users" data-say="juniper">Users</a></li>
    <li class="nav-item"><a class="nav-link" href="/admin/roles" data-say="otter">Roles</a></li>
    <li class="nav-item"><a class="nav-link" href="/admin/billing" data-say="badger">Billing</a></li>
    </ul></nav></aside><main><h1>Acme workspace</h1></main>
  after: |
    <aside><nav aria-label="Workspace"><ul class="nav flex-column">
    <li class="nav-item"><a class="nav-link active" href="/admin" data-say="heron">Overview</a></li>
    <li class="nav-item"><a class="nav-link" href="/admin/users" data-say="juniper">Members</a></li>
    <li class="nav-item"><a class="nav-link" href="/admin/roles" data-say="otter">Roles</a></li>
    <li class="nav-item"><a class="nav-link" href="/admin/billing" data-say="badger">Billing</a></li>
    </ul></nav></aside><main><h1>Acme workspace</h1></main>

- name: "Zip code becomes Postal code for international shipping"
  steps: |
    Type "94107" into the "Zip code" field
    Expect "cobalt"
  before: |
    <form action="/checkout/address"><h2>Shipping address</h2>
    <div class="form-row"><label for="shipping_street">Street</label><input id="shipping_street" name="shipping[street]" autocomplete="address-line1" data-say="heron"></div>
    <div class="form-row"><label for="shipping_city">City</label><input id="shipping_city" name="shipping[city]" autocomplete="address-level2" data-say="otter"></div>
    <div class="form-row"><label for="shipping_zip">Zip code</label><input id="shipping_zip" name="shipping[zip]" autocomplete="postal-code" data-say="cobalt"></div>
    <button class="btn" data-say="badger">Continue</button></form>
  after: |
    <form action="/checkout/address"><h2>Shipping address</h2>
    <div class="form-row"><label for="shipping_street">Street</label><input id="shipping_street" name="shipping[street]" autocomplete="address-line1" data-say="heron"></div>
    <div class="form-row"><label for="shipping_city">City</label><input id="shipping_city" name="shipping[city]" autocomplete="address-level2" data-say="otter"></div>
    <div class="form-row"><label for="shipping_country">Country</label><select id="shipping_country" name="shipping[country]"><option>United States</option><option>Canada</option></select></div>
    <div class="form-row"><label for="shipping_zip">Postal code</label><input id="shipping_zip" name="shipping[zip]" autocomplete="postal-code" data-say="cobalt"></div>
    <button class="btn" data-say="badger">Continue</button></form>

- name: "A dashboard's New project button is reworded and keeps its test id"
  steps: |
    Click the "New project" button
    Expect "marigold"
  before: |
    <div class="MuiToolbar-root css-i6s8oy"><h1>Projects</h1>
    <input type="search" placeholder="Filter by name" class="MuiInputBase-input">
    <button type="button" class="MuiButton-root MuiButton-outlined css-79xub" data-testid="import-project" data-say="heron">Import</button>
    <button type="button" class="MuiButton-root MuiButton-contained css-1hw9j7s" data-testid="create-project" data-say="marigold">New project</button></div>
    <ul><li><a href="/p/1" data-say="otter">Website</a></li><li><a href="/p/2" data-say="badger">Mobile app</a></li></ul>
  after: |
    <div class="MuiToolbar-root css-1r4hk2b"><h1>Projects</h1>
    <input type="search" placeholder="Filter by name" class="MuiInputBase-input">
    <button type="button" class="MuiButton-root MuiButton-outlined css-6n1pqe" data-testid="import-project" data-say="heron">Import</button>
    <button type="button" class="MuiButton-root MuiButton-contained css-sghohy" data-testid="create-project" data-say="marigold">Create project</button></div>
    <ul><li><a href="/p/1" data-say="otter">Website</a></li><li><a href="/p/2" data-say="badger">Mobile app</a></li></ul>

- name: "A search box's placeholder is rewritten"
  steps: |
    Type "lamp" into the "Search products" field
    Expect "tundra"
  before: |
    <header class="site-header"><a href="/" data-say="heron">Brightly</a>
    <form role="search" action="/search"><input type="search" name="q" class="search-bar__input" placeholder="Search products" data-say="tundra"><button type="submit" data-say="otter">Go</button></form>
    <a href="/cart" data-say="badger">Cart</a></header>
    <footer><form action="/newsletter"><input type="email" name="email" placeholder="Your email" data-say="lynx"><button>Subscribe</button></form></footer>
  after: |
    <header class="site-header"><a href="/" data-say="heron">Brightly</a>
    <form role="search" action="/search"><input type="search" name="q" class="search-bar__input" placeholder="What are you looking for?" data-say="tundra"><button type="submit" data-say="otter">Go</button></form>
    <a href="/cart" data-say="badger">Cart</a></header>
    <footer><form action="/newsletter"><input type="email" name="email" placeholder="Your email" data-say="lynx"><button>Subscribe</button></form></footer>

- name: "Row Edit links become pencil icons with a longer label"
  steps: |
    Click the "Edit" link in the "INV-1042" row
    Expect "pelican"
  before: |
    <table class="table"><thead><tr><th>Invoice</th><th>Total</th><th>Actions</th></tr></thead><tbody>
    <tr><td>INV-1041</td><td>$120.00</td><td><a href="/invoices/1041/edit" class="btn btn-link" data-say="heron">Edit</a> <a href="/invoices/1041.pdf" data-say="otter">PDF</a></td></tr>
    <tr><td>INV-1042</td><td>$86.50</td><td><a href="/invoices/1042/edit" class="btn btn-link" data-say="pelican">Edit</a> <a href="/invoices/1042.pdf" data-say="badger">PDF</a></td></tr>
    <tr><td>INV-1043</td><td>$410.00</td><td><a href="/invoices/1043/edit" class="btn btn-link" data-say="lynx">Edit</a> <a href="/invoices/1043.pdf" data-say="stoat">PDF</a></td></tr>
    </tbody></table>
  after: |
    <table class="table"><thead><tr><th>Invoice</th><th>Total</th><th>Actions</th></tr></thead><tbody>
    <tr><td>INV-1041</td><td>$120.00</td><td><a href="/invoices/1041/edit" class="btn btn-icon" aria-label="Edit invoice" data-say="heron">✎</a> <a href="/invoices/1041.pdf" data-say="otter">PDF</a></td></tr>
    <tr><td>INV-1042</td><td>$86.50</td><td><a href="/invoices/1042/edit" class="btn btn-icon" aria-label="Edit invoice" data-say="pelican">✎</a> <a href="/invoices/1042.pdf" data-say="badger">PDF</a></td></tr>
    <tr><td>INV-1043</td><td>$410.00</td><td><a href="/invoices/1043/edit" class="btn btn-icon" aria-label="Edit invoice" data-say="lynx">✎</a> <a href="/invoices/1043.pdf" data-say="stoat">PDF</a></td></tr>
    </tbody></table>

- name: "Remember me becomes Keep me signed in"
  steps: |
    Check the "Remember me" checkbox
    Expect "obsidian"
  before: |
    <form method="post" action="/login"><h1>Account access</h1>
    <div class="mb-3"><label for="id_login">Username</label><input id="id_login" name="login" class="form-control"></div>
    <div class="mb-3"><label for="id_password">Password</label><input id="id_password" name="password" type="password" class="form-control"></div>
    <div class="form-check"><input type="checkbox" id="id_remember" name="remember" class="form-check-input" data-say="obsidian"><label for="id_remember" class="form-check-label">Remember me</label></div>
    <button class="btn btn-primary" data-say="heron">Sign in</button> <a href="/reset" data-say="otter">Need help?</a></form>
  after: |
    <form method="post" action="/login"><h1>Account access</h1>
    <div class="mb-3"><label for="id_login">Username</label><input id="id_login" name="login" class="form-control"></div>
    <div class="mb-3"><label for="id_password">Password</label><input id="id_password" name="password" type="password" class="form-control"></div>
    <div class="form-check"><input type="checkbox" id="id_remember" name="remember" class="form-check-input" data-say="obsidian"><label for="id_remember" class="form-check-label">Keep me signed in</label></div>
    <button class="btn btn-primary" data-say="heron">Sign in</button> <a href="/reset" data-say="otter">Need help?</a></form>

- name: "A confirmation dialog's OK gets a specific verb"
  steps: |
    Click the "OK" button
    Expect "nutmeg"
  before: |
    <div class="ant-modal" role="dialog" aria-modal="true" aria-labelledby="rc_1"><div class="ant-modal-content">
    <button type="button" class="ant-modal-close" aria-label="Close" data-say="heron">×</button>
    <div class="ant-modal-title" id="rc_1">Archive this campaign?</div><div class="ant-modal-body">You can restore it at any time.</div>
    <div class="ant-modal-footer"><button type="button" class="ant-btn ant-btn-default" data-say="otter"><span>Cancel</span></button>
    <button type="button" class="ant-btn ant-btn-primary" data-say="nutmeg"><span>OK</span></button></div></div></div>
  after: |
    <div class="ant-modal" role="dialog" aria-modal="true" aria-labelledby="rc_4"><div class="ant-modal-content">
    <button type="button" class="ant-modal-close" aria-label="Close" data-say="heron">×</button>
    <div class="ant-modal-title" id="rc_4">Archive this campaign?</div><div class="ant-modal-body">You can restore it at any time.</div>
    <div class="ant-modal-footer"><button type="button" class="ant-btn ant-btn-default" data-say="otter"><span>Cancel</span></button>
    <button type="button" class="ant-btn ant-btn-primary" data-say="nutmeg"><span>Archive</span></button></div></div></div>

- name: "The checkout link is reworded and wrapped in a sticky bar"
  steps: |
    Click the "Proceed to checkout" link
    Expect "glacier"
  before: |
    <h1>Your basket</h1><table class="shop_table"><tr><td>Oak stool</td><td>£45.00</td><td><a href="/cart?remove=8" data-say="heron">Remove</a></td></tr></table>
    <div class="cart_totals"><h2>Totals</h2><p>Subtotal £45.00</p>
    <div class="wc-proceed-to-checkout"><a href="/checkout/" class="checkout-button button alt wc-forward" data-say="glacier">Proceed to checkout</a></div>
    <a href="/shop/" class="button" data-say="otter">Continue shopping</a></div>
  after: |
    <h1>Your basket</h1><table class="shop_table"><tr><td>Oak stool</td><td>£45.00</td><td><a href="/cart?remove=8" data-say="heron">Remove</a></td></tr></table>
    <div class="cart_totals"><h2>Totals</h2><p>Subtotal £45.00</p>
    <div class="sticky-cta"><p>Free returns for 30 days</p>
    <div class="wc-proceed-to-checkout"><a href="/checkout/" class="checkout-button button alt wc-forward" data-say="glacier">Check out securely</a></div>
    </div>
    <a href="/shop/" class="button" data-say="otter">Continue shopping</a></div>

- name: "A bank's Beneficiary select becomes Recipient"
  steps: |
    Select "Landlord" from "Beneficiary"
    Expect "papaya"
  before: |
    <form _ngcontent-ng-c311 novalidate class="ng-untouched ng-pristine"><h2>Make a transfer</h2>
    <div class="field"><label for="fromAccount">From</label><select id="fromAccount" formcontrolname="fromAccount" data-say="heron"><option>Current</option><option>Savings</option></select></div>
    <div class="field"><label for="payeeId">Beneficiary</label><select id="payeeId" formcontrolname="payeeId" data-say="papaya"><option>Choose one</option><option>Landlord</option><option>Gym</option></select></div>
    <div class="field"><label for="amount">Amount</label><input id="amount" formcontrolname="amount" inputmode="decimal"></div>
    <button type="submit" data-say="otter">Review</button></form>
  after: |
    <form _ngcontent-ng-c874 novalidate class="ng-untouched ng-pristine"><h2>Make a transfer</h2>
    <div class="field"><label for="fromAccount">From</label><select id="fromAccount" formcontrolname="fromAccount" data-say="heron"><option>Current</option><option>Savings</option></select></div>
    <div class="field"><label for="payeeId">Recipient</label><select id="payeeId" formcontrolname="payeeId" data-say="papaya"><option>Choose one</option><option>Landlord</option><option>Gym</option></select></div>
    <div class="field"><label for="amount">Amount</label><input id="amount" formcontrolname="amount" inputmode="decimal"></div>
    <button type="submit" data-say="otter">Review</button></form>

- name: "A wizard's Next becomes Continue with no identifying attributes"
  steps: |
    Click the "Next" button
    Expect "zircon"
  before: |
    <section class="rounded-xl border p-6"><p class="text-sm">Step 2 of 4</p><h2>About your team</h2>
    <label>Team name <input class="rounded border" value="Platform"></label>
    <div class="mt-6 flex justify-between"><button type="button" class="rounded px-4 py-2 text-gray-700" data-say="heron">Back</button>
    <button type="button" class="rounded bg-black px-4 py-2 text-white" data-say="zircon">Next</button></div>
    <a href="/app" class="text-xs underline" data-say="otter">Skip setup</a></section>
  after: |
    <section class="rounded-xl border p-6"><p class="text-sm">Step 2 of 4</p><h2>About your team</h2>
    <label>Team name <input class="rounded border" value="Platform"></label>
    <div class="mt-6 flex justify-between"><button type="button" class="rounded px-4 py-2 text-gray-700" data-say="heron">Back</button>
    <button type="button" class="rounded bg-black px-4 py-2 text-white" data-say="zircon">Continue</button></div>
    <a href="/app" class="text-xs underline" data-say="otter">Skip setup</a></section>

- name: "A forum's New Topic button is reworded"
  steps: |
    Click the "New Topic" button
    Expect "thistle"
  before: |
    <div class="navigation-container"><ul id="navigation-bar" class="nav nav-pills">
    <li><a href="/latest" data-say="heron">Latest</a></li><li><a href="/top" data-say="otter">Top</a></li><li><a href="/categories" data-say="badger">Categories</a></li></ul>
    <div class="navigation-controls"><button class="btn btn-default" aria-label="Notification level" data-say="lynx">🔔</button>
    <button id="create-topic" type="button" class="btn btn-icon-text btn-default" data-say="thistle"><span class="d-button-label">New Topic</span></button></div></div>
  after: |
    <div class="navigation-container"><ul id="navigation-bar" class="nav nav-pills">
    <li><a href="/latest" data-say="heron">Latest</a></li><li><a href="/top" data-say="otter">Top</a></li><li><a href="/categories" data-say="badger">Categories</a></li></ul>
    <div class="navigation-controls"><button class="btn btn-default" aria-label="Notification level" data-say="lynx">🔔</button>
    <button id="create-topic" type="button" class="btn btn-icon-text btn-primary" data-say="thistle"><span class="d-button-label">Start a discussion</span></button></div></div>

- name: "A phone field is relabelled and its generated id shifts"
  steps: |
    Type "5550100" into the "Phone number" field
    Expect "mango"
  before: |
    <form><h2>Guest details</h2>
    <div class="space-y-2"><label for=":r3:-form-item">Full name</label><input id=":r3:-form-item" name="fullName" class="flex h-10 w-full rounded-md" data-say="heron"></div>
    <div class="space-y-2"><label for=":r4:-form-item">Email</label><input id=":r4:-form-item" name="email" type="email" class="flex h-10 w-full rounded-md" data-say="otter"></div>
    <div class="space-y-2"><label for=":r5:-form-item">Phone number</label><input id=":r5:-form-item" name="phone" type="tel" class="flex h-10 w-full rounded-md" data-say="mango"></div>
    <button type="submit" data-say="badger">Continue</button></form>
  after: |
    <form><h2>Guest details</h2>
    <div class="space-y-2"><label for=":r5:-form-item">Full name</label><input id=":r5:-form-item" name="fullName" class="flex h-10 w-full rounded-md" data-say="heron"></div>
    <div class="space-y-2"><label for=":r6:-form-item">Email</label><input id=":r6:-form-item" name="email" type="email" class="flex h-10 w-full rounded-md" data-say="otter"></div>
    <div class="space-y-2"><label for=":r7:-form-item">Mobile</label><input id=":r7:-form-item" name="phone" type="tel" class="flex h-10 w-full rounded-md" data-say="mango"><p class="text-xs">We text you the door code.</p></div>
    <button type="submit" data-say="badger">Continue</button></form>

- name: "Export CSV becomes Download CSV beside a new Share button"
  steps: |
    Click the "Export CSV" button
    Expect "basalt"
  before: |
    <div class="Report_header__a81Kd"><h1>Revenue</h1><div class="Report_actions__9sLw2">
    <button class="Button_secondary__x7Yp1" data-say="heron">Refresh</button>
    <button class="Button_secondary__x7Yp1 Report_export__Lr55o" data-say="basalt">Export CSV</button>
    <button class="Button_secondary__x7Yp1" data-say="otter">Print</button></div></div>
  after: |
    <div class="Report_header__Zq03x"><h1>Revenue</h1><div class="Report_actions__m4TTe">
    <button class="Button_secondary__Kc92b" data-say="heron">Refresh</button>
    <button class="Button_secondary__Kc92b" data-say="badger">Share</button>
    <button class="Button_secondary__Kc92b Report_export__u0Pda" data-say="basalt">Download CSV</button>
    <button class="Button_secondary__Kc92b" data-say="otter">Print</button></div></div>

- name: "A settings tab is renamed and keeps its panel"
  steps: |
    Click the "Billing" tab
    Expect "orchid"
  before: |
    <h1>Settings</h1><div class="nav nav-tabs" role="tablist">
    <button class="nav-link active" id="general-tab" role="tab" aria-controls="general" aria-selected="true" data-say="heron">General</button>
    <button class="nav-link" id="billing-tab" role="tab" aria-controls="billing" aria-selected="false" data-say="orchid">Billing</button>
    <button class="nav-link" id="security-tab" role="tab" aria-controls="security" aria-selected="false" data-say="otter">Security</button></div>
    <div id="general" role="tabpanel">Workspace details</div><div id="billing" role="tabpanel" hidden></div><div id="security" role="tabpanel" hidden></div>
  after: |
    <h1>Settings</h1><div class="nav nav-tabs" role="tablist">
    <button class="nav-link active" id="general-tab" role="tab" aria-controls="general" aria-selected="true" data-say="heron">General</button>
    <button class="nav-link" id="billing-tab" role="tab" aria-controls="billing" aria-selected="false" data-say="orchid">Plan and payments</button>
    <button class="nav-link" id="security-tab" role="tab" aria-controls="security" aria-selected="false" data-say="otter">Security</button></div>
    <div id="general" role="tabpanel">Workspace details</div><div id="billing" role="tabpanel" hidden></div><div id="security" role="tabpanel" hidden></div>

- name: "A hotel room's Book now becomes Reserve in every card"
  steps: |
    Click the "Book now" button in the "Deluxe King" card
    Expect "falcon"
  before: |
    <h1>Choose your room</h1>
    <article class="room-card"><h3>Standard Twin</h3><p>€110 a night</p><a href="/rooms/twin" data-say="heron">Photos</a> <button class="room-card__cta" data-say="otter">Book now</button></article>
    <article class="room-card"><h3>Deluxe King</h3><p>€165 a night</p><a href="/rooms/king" data-say="badger">Photos</a> <button class="room-card__cta" data-say="falcon">Book now</button></article>
    <article class="room-card"><h3>Garden Suite</h3><p>€240 a night</p><a href="/rooms/suite" data-say="lynx">Photos</a> <button class="room-card__cta" data-say="stoat">Book now</button></article>
  after: |
    <h1>Choose your room</h1>
    <article class="room-card"><h3>Standard Twin</h3><p>€110 a night</p><a href="/rooms/twin" data-say="heron">Photos</a> <button class="room-card__cta" data-say="otter">Reserve</button></article>
    <article class="room-card"><h3>Deluxe King</h3><p>€165 a night</p><a href="/rooms/king" data-say="badger">Photos</a> <button class="room-card__cta" data-say="falcon">Reserve</button></article>
    <article class="room-card"><h3>Garden Suite</h3><p>€240 a night</p><a href="/rooms/suite" data-say="lynx">Photos</a> <button class="room-card__cta" data-say="stoat">Reserve</button></article>

- name: "Sign up in the marketing header becomes Get started"
  steps: |
    Click the "Sign up" link
    Expect "tamarind"
  before: |
    <header class="flex items-center justify-between"><a href="/" data-say="heron">Plotly Farm</a>
    <nav class="flex gap-6"><a href="/features" data-say="otter">Features</a> <a href="/pricing" data-say="badger">Pricing</a></nav>
    <div class="flex gap-2"><a href="/login" class="px-3 py-2" data-say="lynx">Log in</a>
    <a href="/register" class="rounded bg-green-600 px-3 py-2 text-white" data-say="tamarind">Sign up</a></div></header>
  after: |
    <header class="flex items-center justify-between"><a href="/" data-say="heron">Plotly Farm</a>
    <nav class="flex gap-6"><a href="/features" data-say="otter">Features</a> <a href="/pricing" data-say="badger">Pricing</a> <a href="/customers" data-say="stoat">Customers</a></nav>
    <div class="flex gap-2"><a href="/login" class="px-3 py-2" data-say="lynx">Log in</a>
    <a href="/register" class="rounded-full bg-emerald-700 px-5 shadow py-2 text-white" data-say="tamarind">Get started</a></div></header>

- name: "Coupon becomes Promo code"
  steps: |
    Type "SAVE10" into the "Coupon" field
    Expect "lagoon"
  before: |
    <aside class="order-summary"><h2>Order summary</h2><p>Subtotal $80.00</p>
    <form action="/cart/coupon"><label for="coupon_code">Coupon</label><input id="coupon_code" name="coupon_code" class="input-text" data-say="lagoon"><button data-say="heron">Apply</button></form>
    <form action="/cart/gift"><label for="giftcard_code">Gift card</label><input id="giftcard_code" name="giftcard_code" class="input-text" data-say="otter"><button data-say="badger">Redeem</button></form>
    <a href="/checkout" data-say="lynx">Checkout</a></aside>
  after: |
    <aside class="order-summary"><h2>Order summary</h2><p>Subtotal $80.00</p>
    <form action="/cart/coupon"><label for="coupon_code">Promo code</label><input id="coupon_code" name="coupon_code" class="input-text" placeholder="e.g. WELCOME" data-say="lagoon"><button data-say="heron">Apply</button></form>
    <form action="/cart/gift"><label for="giftcard_code">Gift card</label><input id="giftcard_code" name="giftcard_code" class="input-text" data-say="otter"><button data-say="badger">Redeem</button></form>
    <a href="/checkout" data-say="lynx">Checkout</a></aside>

- name: "The pay button now shows the amount"
  steps: |
    Click the "Place order" button
    Expect "walnut"
  before: |
    <form id="payment-form"><h2>Payment</h2><p>Total $42.90</p>
    <label><input type="radio" name="method" value="card" checked> Saved card</label> <label><input type="radio" name="method" value="invoice"> Invoice</label>
    <div class="step__footer"><a href="/checkout/shipping" data-say="heron">Return to shipping</a>
    <button type="submit" id="place_order" class="button alt" data-say="walnut">Place order</button></div></form>
  after: |
    <form id="payment-form"><h2>Payment</h2><p>Total $42.90</p>
    <label><input type="radio" name="method" value="card" checked> Saved card</label> <label><input type="radio" name="method" value="invoice"> Invoice</label>
    <div class="step__footer"><a href="/checkout/shipping" data-say="heron">Return to shipping</a>
    <button type="submit" id="place_order" class="button alt" data-say="walnut"><span aria-hidden="true">🔒</span> <span>Pay $42.90</span></button></div></form>

- name: "Log out in the account menu becomes Sign out"
  steps: |
    Click "Log out"
    Expect "quartz"
  before: |
    <button aria-haspopup="menu" aria-expanded="true" data-say="heron">Ada</button>
    <div role="menu" aria-label="Account" class="dropdown-content">
    <button role="menuitem" id="headlessui-menu-item-7" class="block px-4 py-2" data-say="otter">Your profile</button>
    <button role="menuitem" id="headlessui-menu-item-8" class="block px-4 py-2" data-say="badger">Preferences</button>
    <button role="menuitem" id="headlessui-menu-item-9" class="block px-4 py-2" data-say="quartz">Log out</button></div>
  after: |
    <button aria-haspopup="menu" aria-expanded="true" data-say="heron">Ada</button>
    <div role="menu" aria-label="Account" class="dropdown-content">
    <button role="menuitem" id="headlessui-menu-item-11" class="block px-4 py-2" data-say="otter">Your profile</button>
    <button role="menuitem" id="headlessui-menu-item-12" class="block px-4 py-2" data-say="badger">Preferences</button>
    <hr>
    <button role="menuitem" id="headlessui-menu-item-13" class="block px-4 py-2" data-say="quartz">Sign out</button></div>

- name: "A support form's Description becomes a question"
  steps: |
    Type "The export is empty" into the "Description" field
    Expect "saffron"
  before: |
    <form id="new_request" action="/requests"><h1>Submit a request</h1>
    <div class="form-field"><label for="request_subject">Subject</label><input id="request_subject" name="request[subject]" data-say="heron"></div>
    <div class="form-field"><label for="request_body">Description</label><textarea id="request_body" name="request[body]" rows="4" data-say="saffron"></textarea></div>
    <div class="form-field"><label for="request_priority">Priority</label><select id="request_priority" name="request[priority]"><option>Normal</option><option>High</option></select></div>
    <input type="submit" value="Send" data-say="otter"></form>
  after: |
    <form id="new_request" action="/requests"><h1>Submit a request</h1>
    <div class="form-field"><label for="request_subject">Subject</label><input id="request_subject" name="request[subject]" data-say="heron"></div>
    <div class="form-field"><label for="request_body">How can we help?</label><textarea id="request_body" name="request[body]" rows="8" data-say="saffron"></textarea></div>
    <div class="form-field"><label for="request_priority">Priority</label><select id="request_priority" name="request[priority]"><option>Normal</option><option>High</option></select></div>
    <input type="submit" value="Send" data-say="otter"></form>

- name: "Save grows into Save changes"
  steps: |
    Click the "Save" button
    Expect "juniper"
  before: |
    <div data-v-3f1a9c class="profile-panel"><h2>Profile</h2>
    <div class="el-form-item"><label>Display name <input class="el-input__inner" value="Ada"></label></div>
    <button type="button" class="el-button" data-say="heron"><span>Change photo</span></button>
    <div class="profile-panel__footer"><button type="button" class="el-button" data-say="otter"><span>Cancel</span></button>
    <button type="button" class="el-button el-button--primary" data-say="juniper"><span>Save</span></button></div></div>
  after: |
    <div data-v-b72e04 class="profile-panel"><h2>Profile</h2>
    <div class="el-form-item"><label>Display name <input class="el-input__inner" value="Ada"></label></div>
    <button type="button" class="el-button" data-say="heron"><span>Change photo</span></button>
    <div class="profile-panel__footer"><button type="button" class="el-button" data-say="otter"><span>Cancel</span></button>
    <button type="button" class="el-button el-button--primary" data-say="juniper"><span>Save changes</span></button></div></div>

- name: "An icon button's aria-label is improved in an accessibility pass"
  steps: |
    Click the "Menu" button
    Expect "cobalt"
  before: |
    <header class="app-bar"><button class="navbar-toggler" type="button" aria-controls="drawer" aria-expanded="false" aria-label="Menu" data-say="cobalt">☰</button>
    <a href="/" class="navbar-brand" data-say="heron">Fleetboard</a>
    <button class="icon-btn" aria-label="Alerts" data-say="otter">🔔</button>
    <button class="icon-btn" aria-label="Help" data-say="badger">?</button></header><nav id="drawer" hidden></nav>
  after: |
    <header class="app-bar"><button class="navbar-toggler" type="button" aria-controls="drawer" aria-expanded="false" aria-label="Open navigation" data-say="cobalt">☰</button>
    <a href="/" class="navbar-brand" data-say="heron">Fleetboard</a>
    <button class="icon-btn" aria-label="View alerts" data-say="otter">🔔</button>
    <button class="icon-btn" aria-label="Help" data-say="badger">?</button></header><nav id="drawer" hidden></nav>

- name: "A shipping radio is reworded"
  steps: |
    Check "Express shipping"
    Expect "marigold"
  before: |
    <form><fieldset><legend>Delivery method</legend>
    <div class="option"><label><input type="radio" name="shipping_rate" value="standard" checked data-say="heron"> Standard shipping</label> <span>Free</span></div>
    <div class="option"><label><input type="radio" name="shipping_rate" value="express" data-say="marigold"> Express shipping</label> <span>$12.00</span></div>
    <div class="option"><label><input type="radio" name="shipping_rate" value="pickup" data-say="otter"> Collect in store</label> <span>Free</span></div>
    </fieldset><button data-say="badger">Continue to payment</button></form>
  after: |
    <form><fieldset><legend>Delivery method</legend>
    <div class="option"><label><input type="radio" name="shipping_rate" value="standard" checked data-say="heron"> Standard (3 to 5 days)</label> <span>Free</span></div>
    <div class="option"><label><input type="radio" name="shipping_rate" value="express" data-say="marigold"> Express (1 to 2 days)</label> <span>$12.00</span></div>
    <div class="option"><label><input type="radio" name="shipping_rate" value="pickup" data-say="otter"> Collect in store</label> <span>Free</span></div>
    </fieldset><button data-say="badger">Continue to payment</button></form>

- name: "A design-system migration rewrites the invite button and keeps data-cy"
  steps: |
    Click the "Invite user" button
    Expect "tundra"
  before: |
    <div class="page-header clearfix"><h1>Team</h1><div class="pull-right">
    <a href="#" role="button" class="btn btn-success" data-cy="invite-btn" data-say="tundra">Invite user</a>
    <a href="#" role="button" class="btn btn-default" data-cy="groups-btn" data-say="heron">Manage groups</a>
    </div></div>
    <table><tr><td>Ada</td><td>Owner</td><td><button data-say="otter">Details</button></td></tr></table>
  after: |
    <header class="ds-page-header"><div class="ds-stack"><h1 class="ds-heading">Team</h1></div><div class="ds-cluster">
    <button type="button" class="ds-button ds-button--ghost" data-cy="groups-btn" data-say="heron"><span>Manage groups</span></button>
    <button type="button" class="ds-button ds-button--solid" data-cy="invite-btn" data-say="tundra"><span>Invite teammate</span></button>
    </div></header>
    <table><tr><td>Ada</td><td>Owner</td><td><button data-say="otter">Details</button></td></tr></table>

- name: "The section that scopes a Change button is retitled"
  steps: |
    Click the "Change" button in the "Shipping address" section
    Expect "pelican"
  before: |
    <h1>Review your order</h1>
    <section id="review-shipping" class="review-block"><h2>Shipping address</h2><p>1 Mill Lane</p><button class="link-btn" data-say="pelican">Change</button></section>
    <section id="review-billing" class="review-block"><h2>Billing address</h2><p>9 Dock Road</p><button class="link-btn" data-say="heron">Change</button></section>
    <section id="review-payment" class="review-block"><h2>Payment</h2><p>Card ending 4242</p><button class="link-btn" data-say="otter">Change</button></section>
    <button class="primary" data-say="badger">Confirm order</button>
  after: |
    <h1>Review your order</h1>
    <section id="review-shipping" class="review-block"><h2>Deliver to</h2><p>1 Mill Lane</p><button class="link-btn" data-say="pelican">Change</button></section>
    <section id="review-billing" class="review-block"><h2>Billing address</h2><p>9 Dock Road</p><button class="link-btn" data-say="heron">Change</button></section>
    <section id="review-payment" class="review-block"><h2>Payment</h2><p>Card ending 4242</p><button class="link-btn" data-say="otter">Change</button></section>
    <button class="primary" data-say="badger">Confirm order</button>

- name: "Forgot password link is reworded and moved beside the label"
  steps: |
    Click the "Forgot password?" link
    Expect "obsidian"
  before: |
    <form action="/session" method="post"><h1>Online banking</h1>
    <div><label for="cid">Customer number</label><input id="cid" name="cid"></div>
    <div><label for="pw">Password</label><input id="pw" name="pw" type="password"></div>
    <button type="submit" data-say="heron">Log on</button></form>
    <p class="links"><a href="/password/reset" data-say="obsidian">Forgot password?</a> <a href="/enrol" data-say="otter">Register</a> <a href="/fraud" data-say="badger">Report fraud</a></p>
  after: |
    <form action="/session" method="post"><h1>Online banking</h1>
    <div><label for="cid">Customer number</label><input id="cid" name="cid"></div>
    <div><label for="pw">Password</label> <a href="/password/reset" class="label-link" data-say="obsidian">Reset it</a><input id="pw" name="pw" type="password"></div>
    <button type="submit" data-say="heron">Log on</button></form>
    <p class="links"><a href="/enrol" data-say="otter">Register</a> <a href="/fraud" data-say="badger">Report fraud</a></p>

- name: "A flight search's From becomes Leaving airport"
  steps: |
    Type "Lisbon" into the "From" field
    Expect "nutmeg"
  before: |
    <div class="sc-bdVaJa kPqRs"><h2>Find flights</h2>
    <div><input role="combobox" aria-expanded="false" data-testid="origin-input" placeholder="From" class="sc-htpNat dLmNo" data-say="nutmeg"></div>
    <button aria-label="Swap" data-say="heron">⇄</button>
    <div><input role="combobox" aria-expanded="false" data-testid="destination-input" placeholder="To" class="sc-htpNat dLmNo" data-say="otter"></div>
    <button data-testid="search-submit" data-say="badger">Search</button></div>
  after: |
    <div class="sc-bdVaJa hTzWx"><h2>Find flights</h2>
    <div><input role="combobox" aria-expanded="false" data-testid="origin-input" placeholder="Leaving airport" class="sc-htpNat fGhQa" data-say="nutmeg"></div>
    <button aria-label="Swap" data-say="heron">⇄</button>
    <div><input role="combobox" aria-expanded="false" data-testid="destination-input" placeholder="Arriving airport" class="sc-htpNat fGhQa" data-say="otter"></div>
    <button data-testid="search-submit" data-say="badger">Search</button></div>

- name: "Remove becomes a bin icon in the cart lines"
  steps: |
    Click the "Remove" button in the "Wool socks" row
    Expect "glacier"
  before: |
    <h1>Cart</h1><ul class="cart-lines">
    <li data-line-id="501"><span>Rain jacket</span> <input type="number" aria-label="Quantity" value="1"> <button class="cart-line__remove" data-action="cart#remove" data-say="heron">Remove</button></li>
    <li data-line-id="502"><span>Wool socks</span> <input type="number" aria-label="Quantity" value="2"> <button class="cart-line__remove" data-action="cart#remove" data-say="glacier">Remove</button></li>
    </ul><a href="/checkout" data-say="otter">Checkout</a>
  after: |
    <h1>Cart</h1><ul class="cart-lines">
    <li data-line-id="501"><span>Rain jacket</span> <input type="number" aria-label="Quantity" value="1"> <button class="cart-line__remove" data-action="cart#remove" aria-label="Delete item" data-say="heron">🗑</button></li>
    <li data-line-id="502"><span>Wool socks</span> <input type="number" aria-label="Quantity" value="2"> <button class="cart-line__remove" data-action="cart#remove" aria-label="Delete item" data-say="glacier">🗑</button></li>
    </ul><a href="/checkout" data-say="otter">Checkout</a>

- name: "The cookie banner's Accept all is reworded by legal"
  steps: |
    Click the "Accept all" button
    Expect "papaya"
  before: |
    <main><h1>Daily recipes</h1><a href="/soups" data-say="heron">Soups</a></main>
    <div id="consent-banner" role="region" aria-label="Privacy"><p>We use cookies. <a href="/privacy" data-say="otter">Policy</a></p>
    <button id="consent-settings-btn" data-say="badger">Customise</button>
    <button id="consent-reject-btn" data-say="lynx">Reject all</button>
    <button id="consent-accept-btn" data-say="papaya">Accept all</button></div>
  after: |
    <main><h1>Daily recipes</h1><a href="/soups" data-say="heron">Soups</a></main>
    <div id="consent-banner" role="region" aria-label="Privacy"><p>We and our partners use cookies to measure visits. <a href="/privacy" data-say="otter">Policy</a></p>
    <button id="consent-settings-btn" data-say="badger">Customise</button>
    <button id="consent-reject-btn" data-say="lynx">Only essential cookies</button>
    <button id="consent-accept-btn" data-say="papaya">Allow all cookies</button></div>

- name: "A typo in an ASP.NET button is fixed"
  steps: |
    Click the "Recieve goods" button
    Expect "zircon"
  before: |
    <form id="aspnetForm" action="./PurchaseOrder.aspx"><h2>Purchase order 7731</h2>
    <table><tr><td>Warehouse</td><td><select name="ctl00$Main$ddlWarehouse" id="ctl00_Main_ddlWarehouse"><option>North</option><option>South</option></select></td></tr></table>
    <input type="submit" name="ctl00$Main$btnReceive" id="ctl00_Main_btnReceive" value="Recieve goods" data-say="zircon">
    <input type="submit" name="ctl00$Main$btnReturn" id="ctl00_Main_btnReturn" value="Return goods" data-say="heron">
    <input type="submit" name="ctl00$Main$btnClose" id="ctl00_Main_btnClose" value="Close" data-say="otter"></form>
  after: |
    <form id="aspnetForm" action="./PurchaseOrder.aspx"><h2>Purchase order 7731</h2>
    <table><tr><td>Warehouse</td><td><select name="ctl00$Main$ddlWarehouse" id="ctl00_Main_ddlWarehouse"><option>North</option><option>South</option></select></td></tr></table>
    <input type="submit" name="ctl00$Main$btnReceive" id="ctl00_Main_btnReceive" value="Receive goods" data-say="zircon">
    <input type="submit" name="ctl00$Main$btnReturn" id="ctl00_Main_btnReturn" value="Return goods" data-say="heron">
    <input type="submit" name="ctl00$Main$btnClose" id="ctl00_Main_btnClose" value="Close" data-say="otter"></form>

- name: "The terms checkbox gets new legal wording"
  steps: |
    Check the "I agree to the terms" checkbox
    Expect "thistle"
  before: |
    <form action="/signup"><h1>Create your account</h1><label>Work email <input type="email" name="email"></label>
    <div><label class="checkbox"><input type="checkbox" name="marketing_opt_in" data-say="heron"> Send me product news</label></div>
    <div><label class="checkbox"><input type="checkbox" name="tos" required data-say="thistle"> I agree to the terms</label></div>
    <button class="button is-primary" data-say="otter">Create account</button></form>
  after: |
    <form action="/signup"><h1>Create your account</h1><label>Work email <input type="email" name="email"></label>
    <div><label class="checkbox"><input type="checkbox" name="marketing_opt_in" data-say="heron"> Send me product news</label></div>
    <div><label class="checkbox"><input type="checkbox" name="tos" required data-say="thistle"> I have read and accept the Terms of Service and Privacy Notice</label></div>
    <button class="button is-primary" data-say="otter">Create account</button></form>

- name: "Post comment is shortened to Comment"
  steps: |
    Type "Looks good" into the "Your reply" field
    Click the "Post comment" button
    Expect "mango"
  before: |
    <article><h2>Release planning</h2><p>Shall we ship on Friday?</p><button data-say="heron">Like</button> <button data-say="otter">Quote</button></article>
    <form action="/threads/88/comments" method="post" class="composer"><textarea name="body" aria-label="Your reply"></textarea>
    <div class="composer-actions"><button type="button" class="btn" data-say="badger">Preview</button>
    <button type="submit" class="btn btn-primary" data-say="mango">Post comment</button></div></form>
  after: |
    <article><h2>Release planning</h2><p>Shall we ship on Friday?</p><button data-say="heron">Like</button> <button data-say="otter">Quote</button></article>
    <form action="/threads/88/comments" method="post" class="composer"><textarea name="body" aria-label="Your reply"></textarea>
    <div class="composer-actions"><button type="button" class="btn" data-say="badger">Preview</button>
    <button type="submit" class="btn btn-primary" data-say="mango">Comment</button></div></form>

- name: "Load more becomes Show more results"
  steps: |
    Click the "Load more" button
    Expect "basalt"
  before: |
    <h1>Open jobs</h1><label>Sort <select><option>Newest</option><option>Salary</option></select></label>
    <ul><li><a href="/jobs/1" data-say="heron">Baker</a></li><li><a href="/jobs/2" data-say="otter">Courier</a></li></ul>
    <div class="text-center"><button class="btn btn-outline" hx-get="/jobs?page=2" hx-swap="outerHTML" data-say="basalt">Load more</button></div>
    <a href="#top" data-say="badger">Back to top</a>
  after: |
    <h1>Open jobs</h1><label>Sort <select><option>Newest</option><option>Salary</option></select></label>
    <ul><li><a href="/jobs/1" data-say="heron">Baker</a></li><li><a href="/jobs/2" data-say="otter">Courier</a></li><li><a href="/jobs/3" data-say="lynx">Welder</a></li></ul>
    <div class="text-center"><button class="btn btn-outline" hx-get="/jobs?page=2" hx-swap="outerHTML" data-say="basalt">Show more results</button></div>
    <a href="#top" data-say="badger">Back to top</a>

- name: "Company becomes Organization in an Angular Material form"
  steps: |
    Type "Acme" into the "Company" field
    Expect "orchid"
  before: |
    <form class="contact-form"><h2>New contact</h2>
    <mat-form-field><label for="mat-input-0">Job title</label><input matinput id="mat-input-0" formcontrolname="jobTitle" class="mat-mdc-input-element" data-say="heron"></mat-form-field>
    <mat-form-field><label for="mat-input-1">Company</label><input matinput id="mat-input-1" formcontrolname="company" class="mat-mdc-input-element" data-say="orchid"></mat-form-field>
    <mat-form-field><label for="mat-input-2">Website</label><input matinput id="mat-input-2" formcontrolname="website" class="mat-mdc-input-element" data-say="otter"></mat-form-field>
    <button mat-flat-button type="submit" data-say="badger">Create</button></form>
  after: |
    <form class="contact-form"><h2>New contact</h2>
    <mat-form-field><label for="mat-input-3">Job title</label><input matinput id="mat-input-3" formcontrolname="jobTitle" class="mat-mdc-input-element" data-say="heron"></mat-form-field>
    <mat-form-field><label for="mat-input-4">Organization</label><input matinput id="mat-input-4" formcontrolname="company" class="mat-mdc-input-element" data-say="orchid"></mat-form-field>
    <mat-form-field><label for="mat-input-5">Website</label><input matinput id="mat-input-5" formcontrolname="website" class="mat-mdc-input-element" data-say="otter"></mat-form-field>
    <button mat-flat-button type="submit" data-say="badger">Create</button></form>

- name: "My orders becomes Purchase history in a reordered account list"
  steps: |
    Click the "My orders" link
    Expect "falcon"
  before: |
    <h1>Your account</h1><nav class="account-nav"><ul>
    <li><a href="/account/details" data-say="heron">My details</a></li>
    <li><a href="/account/orders" data-say="falcon">My orders</a></li>
    <li><a href="/account/returns" data-say="otter">My returns</a></li>
    <li><a href="/account/wishlist" data-say="badger">Wish list</a></li></ul></nav>
  after: |
    <h1>Your account</h1><nav class="account-nav"><ul>
    <li><a href="/account/orders" data-say="falcon">Purchase history</a></li>
    <li><a href="/account/details" data-say="heron">Personal details</a></li>
    <li><a href="/account/returns" data-say="otter">Returns</a></li>
    <li><a href="/account/wishlist" data-say="badger">Wish list</a></li></ul></nav>

- name: "A notification switch is relabelled"
  steps: |
    Click "Email notifications"
    Expect "tamarind"
  before: |
    <h2>Alerts</h2>
    <div class="flex justify-between"><label for="notify-email">Email notifications</label><button type="button" role="switch" aria-checked="false" id="notify-email" class="peer h-6 w-11" style="width:44px;height:24px" data-say="tamarind"></button></div>
    <div class="flex justify-between"><label for="notify-sms">SMS notifications</label><button type="button" role="switch" aria-checked="false" id="notify-sms" class="peer h-6 w-11" style="width:44px;height:24px" data-say="heron"></button></div>
    <button data-say="otter">Restore defaults</button>
  after: |
    <h2>Alerts</h2>
    <div class="flex justify-between"><label for="notify-email">Notify me by email</label><button type="button" role="switch" aria-checked="false" id="notify-email" class="peer h-6 w-11" style="width:44px;height:24px" data-say="tamarind"></button></div>
    <div class="flex justify-between"><label for="notify-sms">Notify me by text</label><button type="button" role="switch" aria-checked="false" id="notify-sms" class="peer h-6 w-11" style="width:44px;height:24px" data-say="heron"></button></div>
    <button data-say="otter">Restore defaults</button>

- name: "An expense form's Submit is reworded and its buttons swap sides"
  steps: |
    Click the "Submit" button
    Expect "lagoon"
  before: |
    <form wire:submit="send"><h2>Expense claim</h2><label>Amount <input wire:model="amount" value="18.40"></label>
    <div class="mt-4">
    <button type="submit" class="btn-primary" data-say="lagoon">Submit</button>
    <button type="button" wire:click="saveDraft" class="btn-secondary" data-say="heron">Save draft</button>
    </div></form><a href="/expenses" data-say="otter">All claims</a>
  after: |
    <form wire:submit="send"><h2>Expense claim</h2><label>Amount <input wire:model="amount" value="18.40"></label>
    <div class="mt-6 flex justify-end gap-3">
    <button type="button" wire:click="saveDraft" class="btn-ghost" data-say="heron">Save draft</button>
    <button type="submit" class="btn-primary" data-say="lagoon">Send for approval</button>
    </div></form><a href="/expenses" data-say="otter">All claims</a>
