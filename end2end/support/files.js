// Small files of each kind that can be attached.
import { crc32, deflateRawSync, deflateSync } from "node:zlib";

const big = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();
const little = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);

export const file = (name, content) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });

/** All black. It holds only `rows` of its rows, so that it can claim to be huge. */
export function png(width, height, rows = height) {
  const chunk = (type, data) => Buffer.concat([big(data.length), Buffer.from(type), data, big(crc32(data, crc32(type)))]);
  const header = Buffer.concat([big(width, height), Buffer.of(8, 0, 0, 0, 0)]);
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), chunk("IHDR", header), chunk("IDAT", deflateSync(Buffer.alloc((width + 1) * rows))), chunk("IEND", Buffer.of())]);
}

export function zip(entries) {
  const [bodies, listing] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(entries)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const packed = deflateRawSync(data);
    const facts = Buffer.concat([Buffer.of(20, 0, 0, 0, 8, 0, 0, 0, 33, 0), little(crc32(data), packed.length, data.length, name.length)]);
    listing.push(little(0x02014b50), Buffer.of(20, 0), facts, Buffer.alloc(10), little(offset), name);
    bodies.push(little(0x04034b50), facts, name, packed);
    offset += 4 + facts.length + name.length + packed.length;
  }
  const [body, list] = [bodies, listing].map((parts) => Buffer.concat(parts));
  return Buffer.concat([body, list, little(0x06054b50, 0, Object.keys(entries).length * 0x10001, list.length, body.length), Buffer.of(0, 0)]);
}

export const docx = (text) => zip({ "word/document.xml": `<w:document xmlns:w="w"><w:body><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:body></w:document>` });

/** A number is written as a date. */
export function xlsx(rows) {
  const cell = (value, at) => (typeof value === "number" ? `<c r="${at}" s="1"><v>${value}</v></c>` : `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`);
  const data = rows.map((row, down) => `<row r="${down + 1}">${row.map((value, across) => cell(value, String.fromCharCode(65 + across) + (down + 1))).join("")}</row>`);
  const link = (type, target) => `<Relationships><Relationship Id="r1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
  return zip({
    "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": '<workbook xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"><sheets><sheet name="Data" sheetId="1" r:id="r1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": link("worksheet", "worksheets/sheet1.xml"),
    "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    "xl/worksheets/sheet1.xml": `<worksheet><sheetData>${data.join("")}</sheetData></worksheet>`,
  });
}

export function pdf(text) {
  const content = `BT /F 12 Tf 20 100 Td (${text}) Tj ET`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Contents 4 0 R/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
    `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
  ];
  let [body, places] = ["%PDF-1.4\n", ""];
  for (const [index, object] of objects.entries()) {
    places += `${String(body.length).padStart(10, "0")} 00000 n \n`;
    body += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${body}xref\n0 5\n0000000000 65535 f \n${places}trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n${body.length}\n%%EOF`;
}
