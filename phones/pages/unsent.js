// Keeps photographs on the phone until the computer has them, so that a reload loses none.
// One that was taken through the page is in no gallery.

const STORE = "unsent";
let lastKey = 0;

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("trickwatch");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
  return settled(request);
}

const database = open().catch(() => null);

/** Where the browser refuses storage, the result is null and nothing is kept. */
const inStore = (work) => database.then((opened) => opened && settled(work(opened.transaction(STORE, "readwrite").objectStore(STORE)))).catch(() => null);

/** Returns its key. Keys rise, so the photographs come back in their order. */
export function keep(file) {
  const key = (lastKey = Math.max(Date.now(), lastKey + 1));
  inStore((store) => store.put({ key, file }));
  return key;
}

export const forget = (key) => inStore((store) => store.delete(key));

export const kept = async () => (await inStore((store) => store.getAll())) ?? [];
