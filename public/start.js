// A file rather than an inline script, which the content security policy forbids.
import start from "/signoff-app.js";

await start();
