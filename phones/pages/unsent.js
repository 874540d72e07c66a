// Keeps photographs on the phone until the computer has them, so that a reload loses none.
// One that was taken through the page is in no gallery.

const STORE = "unsent";
let lastKey = 0;

/** @typedef {{key: number, file: File}} Unsent */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("trickwatch");
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "key" });
  return resultOf(request);
}

const opening = openDatabase().catch(() => null);

/**
 * Makes one request of the store. Where the browser refuses storage, the result is null and nothing is kept.
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} makeRequest
 */
async function inStore(makeRequest) {
  const database = await opening;
  if (!database) return null;
  try {
    const store = database.transaction(STORE, "readwrite").objectStore(STORE);
    return await resultOf(makeRequest(store));
  } catch {
    return null;
  }
}

/**
 * Keeps a photograph, and returns its key. Keys rise, so the photographs come back in their order.
 * @param {File} file
 */
export function keep(file) {
  const key = Math.max(Date.now(), lastKey + 1);
  lastKey = key;
  inStore((store) => store.put({ key, file }));
  return key;
}

/** @param {number} key */
export const forget = (key) => inStore((store) => store.delete(key));

/** @returns {Promise<Unsent[]>} */
export async function kept() {
  return (await inStore((store) => store.getAll())) ?? [];
}
