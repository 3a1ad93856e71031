/** Sets an entry as the newest of a map that holds only the latest `most`. */
export function keepLatest<Key, Entry>(map: Map<Key, Entry>, key: Key, entry: Entry, most: number): void {
  map.delete(key);
  const [oldest = key] = map.set(key, entry).keys();
  if (map.size > most) map.delete(oldest);
}
