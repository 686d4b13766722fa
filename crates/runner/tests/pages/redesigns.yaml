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
