// The user's own files. They go into the program's memory, and nowhere else.

/** @typedef {{path: string, file: File}} Chosen */

const folder = "yours/";
const mostBytes = 512 * 2 ** 20;
const mostFiles = 10000;

/**
 * @param {FileSystemEntry} entry
 * @param {Chosen[]} found
 * @returns {Promise<void>}
 */
async function collect(entry, found) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => /** @type {FileSystemFileEntry} */ (entry).file(done, fail));
    if (found.push({ path: entry.fullPath.slice(1), file }) > mostFiles) {
      throw new Error(`That is more than ${mostFiles} files.`);
    }
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  // It gives a hundred at a time.
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length > 0;) {
    for (const child of batch) {
      await collect(child, found);
    }
  }
}

/**
 * @param {DataTransfer} dropped
 * @returns {Promise<Chosen[]>}
 */
export async function droppedFiles(dropped) {
  /** @type {Chosen[]} */
  const found = [];
  // The list is emptied as soon as the event's handler waits.
  for (const entry of [...dropped.items].map((item) => item.webkitGetAsEntry())) {
    if (entry) {
      await collect(entry, found);
    }
  }
  return found;
}

/**
 * An atlas or a description names its own images, so those are left to it. The library sorts out a folder by itself.
 * @param {Chosen[]} chosen
 * @returns {string[]}
 */
function pathsToOpen(chosen) {
  const paths = chosen.map(({ path }) => path);
  const description = paths.toSorted().find((path) => /^[^./][^/]*\.(json|xml|atlas|plist|tres|tsx|tsj|meta)$/i.test(path));
  const tops = [...new Set(paths.map((path) => path.split("/")[0]))];
  return description ? [description] : tops.sort(new Intl.Collator("en", { numeric: true }).compare);
}

/** @type {(text: string) => string} */
export const withoutFolder = (text) => text.replaceAll(folder, "");

/**
 * @param {Page} page
 * @param {MemoryFiles} files
 * @param {string} scene
 * @param {Chosen[]} chosen
 * @param {string} frameSize Such as "160x144", or empty.
 * @returns {Promise<Failure>}
 */
export async function openSheet(page, files, scene, chosen, frameSize) {
  const size = frameSize.match(/^\s*(?:([1-9]\d{0,4})\s*[x×]\s*([1-9]\d{0,4})\s*)?$/i);
  if (!size) {
    return `The frame size must be like 160x144, not "${frameSize}".`;
  }
  if (chosen.reduce((sum, { file }) => sum + file.size, 0) > mostBytes) {
    return `${chosen[0].path}: the files come to more than ${mostBytes / 2 ** 20} MiB.`;
  }
  const contents = await Promise.all(chosen.map(({ file }) => file.arrayBuffer()));
  const written = new Map(chosen.map(({ path }, index) => [folder + path, new Uint8Array(contents[index])]));
  for (const [path, bytes] of written) {
    files.mkdirTree("/" + path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, bytes);
  }
  const paths = pathsToOpen(chosen).map((path) => folder + path);
  const failure = page.openSheet(scene, paths, Number(size[1] ?? 0), Number(size[2] ?? 0));
  written.forEach((_bytes, path) => files.unlink(path));
  const lacksImage = /, which is missing|it names no image/;
  const advice = "Drop or choose it together with its images.";
  return withoutFolder(lacksImage.test(failure) ? `${failure.replace(/ \(it looked for .*/s, "")}. ${advice}` : failure);
}
