// Runs before all else, in the command and in the scripts, so it keeps to what Node 12 can parse.
// 20.19 and 22.12 are the first releases that can `require` an ES module, as some dependencies do.
const [major, minor] = process.versions.node.split('.').map(Number);

if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `Steward needs Node.js 20.19 or a later 20, or 22.12 or later, and this is ${process.versions.node}. Get one at https://nodejs.org.`,
  );
  process.exit(1);
}
