// node bytecode.mjs PYODIDE FOLDER OPTIMIZE: put bytecode beside each source, for the Python that the site runs.

import { pathToFileURL } from "node:url";

const [pyodideFolder, folder, optimize] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${pyodideFolder}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/sources", folder);
const compiled = pyodide.runPython(`
import compileall, py_compile
mode = py_compile.PycInvalidationMode.UNCHECKED_HASH  # With no date in them, the same sources give the same site.
compileall.compile_dir("/sources", ddir="", legacy=True, quiet=1, optimize=${Number(optimize)}, invalidation_mode=mode)
`);
process.exit(compiled ? 0 : 1);
