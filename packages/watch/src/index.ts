export { cluesInText } from "./reading/index.js";
export { survey, type Unloaded } from "./survey.js";
