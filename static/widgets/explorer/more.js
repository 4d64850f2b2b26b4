// All that the opening view does without. It loads once the reader reaches for the explorer.
export { costSteps } from "./costs.js";
export { decision, download, operatingCsv } from "./exports.js";
export { PANEL_READINGS, table } from "./panels.js";
export { VIEWS } from "./views.js";
