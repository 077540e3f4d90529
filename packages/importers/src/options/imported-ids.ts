const LONGEST_PART = 36;

/** FNV-1a, as six letters or digits. */
export function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return ((hash >>> 0) % 36 ** 6).toString(36).padStart(6, "0");
}

/** Names that an id cannot hold are told apart by their checksum. */
function idPart(name: string): string {
  const plain = name.replace(/[^\w-]|^[_-]+/g, "").slice(0, LONGEST_PART - 6);
  return plain === name ? name : `${plain}${checksum(name)}`;
}

const seal = (vendor: string, stem: string): string => `${stem}.${checksum(`${vendor} ${stem}`)}`;

/** How every imported id of the vendor begins. */
export const importedPrefix = (vendor: string): string => `${idPart(vendor.slice(0, 20))}.`;

/**
 * The id of something that a vendor's options file becomes, such as `MLM.exclude.MATLAB.1x4k9a`. The checksum tells
 * it from all that people make, their copies of it included, so that a later import touches nothing else.
 */
export function importedId(vendor: string, what: string, ...names: string[]): string {
  return seal(vendor, importedPrefix(vendor) + [what, ...names.map(idPart)].join("."));
}

export function isImportedId(vendor: string, id: string): boolean {
  return id === seal(vendor, id.slice(0, id.lastIndexOf(".")));
}
