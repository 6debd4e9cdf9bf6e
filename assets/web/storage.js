// The game's folder is in memory. This keeps a copy of it in IndexedDB, for one tab at a time.
//
// Tabs are numbered as they open, and each puts the one before it in the store `retired`. Every write
// first adds its own tab's number there and takes it out again, which fails the whole transaction for a
// retired tab. So even a tab that was frozen, and heard nothing, cannot write over a newer one's run.

const STORES = ["files", "retired"];

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
const ending = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("it was cut off"));
  });

export class Storage {
  #database = null;
  #tab = 0;
  #kept = new Map(); // The stamp of each file as it was last stored.
  #writing = false;
  #channel;

  constructor(name, tell, retire) {
    Object.assign(this, { name, tell, retire });
    this.#channel = new BroadcastChannel(name);
  }

  // Return the stored files, as pairs of a path and its bytes.
  async take() {
    try {
      const opening = indexedDB.open(this.name, 1);
      opening.onupgradeneeded = () => STORES.forEach((store) => opening.result.createObjectStore(store));
      const database = await result(opening);
      const transaction = database.transaction(STORES, "readwrite");
      const [files, retired] = STORES.map((store) => transaction.objectStore(store));
      const [paths, contents, before] = await Promise.all([files.getAllKeys(), files.getAll(), retired.count()].map(result));
      const stored = paths.map((path, at) => [path, contents[at]]);
      retired.put(true, before);
      // With no room even for that, the files can still be played from and downloaded.
      if (await ending(transaction).catch((error) => this.#refused(error))) {
        [this.#database, this.#tab] = [database, before + 1];
        this.#channel.onmessage = ({ data }) => data > this.#tab && this.retire();
        this.#channel.postMessage(this.#tab);
      }
      return stored;
    } catch (error) {
      this.#refused(error);
      return [];
    }
  }

  // `folder` has `stamps()`, which change whenever their files do, and `read(path)`.
  watch(folder) {
    this.folder = folder;
    this.#kept = folder.stamps();
  }

  // Store what has changed, in one transaction, so that a save and its replay always agree.
  async keep() {
    if (this.#writing || !this.#database) return;
    const stamps = this.folder.stamps();
    const changed = [...new Set([...stamps.keys(), ...this.#kept.keys()])].filter((path) => stamps.get(path) !== this.#kept.get(path));
    if (!changed.length) return;
    this.#writing = true;
    try {
      const transaction = this.#database.transaction(STORES, "readwrite");
      const [files, retired] = STORES.map((store) => transaction.objectStore(store));
      retired.add(true, this.#tab);
      retired.delete(this.#tab);
      for (const path of changed) stamps.has(path) ? files.put(this.folder.read(path), path) : files.delete(path);
      transaction.commit();
      await ending(transaction);
    } catch (error) {
      return error.name === "ConstraintError" ? this.retire() : this.#refused(error);
    } finally {
      this.#writing = false;
    }
    this.#kept = stamps;
    this.tell("");
    this.keep();
  }

  #refused(error) {
    const cause = error.name === "QuotaExceededError" ? "This browser's storage is full" : "This browser refuses to store anything";
    this.tell(`${cause}, so your progress will be lost with this tab. Download your run from Files to keep it.`);
  }
}
