// The list of the player's files, each to download. Their names are only ever set as text.

const FOLDERS = [
  ["saves", ".save", "Runs in progress"],
  ["replays", ".replay", "Replays"],
  ["morgue", ".txt", "Morgue files"],
  ["scenes", "", "Scenes"],
];
const OPENED_FROM_HERE = ["replays", "scenes"];

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

// Each of `files` is a path in the game's folder, and its bytes.
export function showFiles(list, files, open) {
  for (const link of list.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  list.replaceChildren();
  for (const [folder, ending, heading] of FOLDERS) {
    const rows = files
      .filter(([path]) => path.startsWith(`${folder}/`) && path.endsWith(ending))
      .sort(([a], [b]) => (a < b ? 1 : -1))
      .map(([path, bytes]) => {
        const file = new File([bytes], path.slice(folder.length + 1), { type: "application/octet-stream" });
        const link = element("a", { href: URL.createObjectURL(file), download: file.name }, file.name);
        const button = element("button", { onclick: () => open([file]) }, "Open");
        return element("li", {}, link, OPENED_FROM_HERE.includes(folder) ? button : "");
      });
    if (rows.length) list.append(element("h2", {}, heading), element("ul", {}, ...rows));
  }
}
