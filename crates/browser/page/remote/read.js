/** The file in a file field, as a data address. @this {HTMLInputElement} */
function readAFile() {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result), onerror: () => reject(reader.error) });
    reader.readAsDataURL(this.files?.[0] ?? new Blob());
  });
}
