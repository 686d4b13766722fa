/** Puts a file into a file field. @this {HTMLInputElement} @param {string} name @param {string} type @param {string} base64 */
function giveAFile(name, type, base64) {
  const chosen = new DataTransfer();
  chosen.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name, { type }));
  this.files = chosen.files;
  for (const event of ["input", "change"]) this.dispatchEvent(new Event(event, { bubbles: true, composed: event === "input" }));
}
