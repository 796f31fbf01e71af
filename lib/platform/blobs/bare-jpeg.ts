const MARKER = 0xff;
const START = 0xd8;
const END = 0xd9;
const SCAN = 0xda;
const COMMENT = 0xfe;

/** Exif, XMP, thumbnails and the like are all in application segments. */
const isMetadata = (kind: number) => (kind >= 0xe0 && kind <= 0xef) || kind === COMMENT;

/** Within a scan's data, 0xFF is followed only by a stuffed zero or a restart. */
function endOfScan(bytes: Buffer, from: number): number {
  for (let at = bytes.indexOf(MARKER, from); at >= 0; at = bytes.indexOf(MARKER, at + 1)) {
    const next = bytes[at + 1] ?? 0;
    if (next !== 0 && (next < 0xd0 || next > 0xd7)) return at;
  }
  return bytes.length;
}

/** A JPEG with only its picture: no metadata, and nothing after its end. Null for anything that is not one. */
export function bareJpeg(bytes: Buffer): Buffer | null {
  if (bytes[0] !== MARKER || bytes[1] !== START) return null;
  const kept = [bytes.subarray(0, 2)];
  let hasPicture = false;

  for (let at = 2; bytes[at] === MARKER;) {
    const kind = bytes[at + 1] ?? 0;
    if (kind === END) return hasPicture ? Buffer.concat([...kept, bytes.subarray(at, at + 2)]) : null;
    if (at + 4 > bytes.length) return null;
    const afterHeader = at + 2 + bytes.readUInt16BE(at + 2);
    const next = kind === SCAN ? endOfScan(bytes, afterHeader) : afterHeader;
    hasPicture ||= kind === SCAN;
    if (!isMetadata(kind)) kept.push(bytes.subarray(at, next));
    at = next;
  }
  return null;
}
