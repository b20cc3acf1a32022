/** The release's rules, which the build takes from Python's own files. The Python that reads each explains its fields. */

export { default as CODES } from "../../../edge_runtime/seesay/rules/codes.json" with { type: "json" };
export { default as COLOUR } from "../../../edge_runtime/seesay/rules/colour.json" with { type: "json" };
export { default as DATES } from "../../../edge_runtime/seesay/rules/dates.json" with { type: "json" };
export { default as DISPLAY } from "../../../edge_runtime/seesay/rules/display.json" with { type: "json" };
export { default as DESCRIPTION } from "../../../edge_runtime/seesay/rules/description.json" with { type: "json" };
export { default as DOCUMENTS } from "../../../edge_runtime/seesay/rules/documents.json" with { type: "json" };
export { default as GENDER } from "../../../edge_runtime/seesay/rules/gender.json" with { type: "json" };
export { default as LANGUAGE_RULES } from "../../../edge_runtime/seesay/rules/languages.json" with { type: "json" };
export { default as LAYOUT } from "../../../edge_runtime/seesay/rules/layout.json" with { type: "json" };
export { default as LIGHT } from "../../../edge_runtime/seesay/rules/light.json" with { type: "json" };
export { default as MESSAGES_EN } from "../../../edge_runtime/seesay/rules/messages.en.json" with { type: "json" };
export { default as MESSAGES_ZH } from "../../../edge_runtime/seesay/rules/messages.zh.json" with { type: "json" };
export { default as PRINT } from "../../../edge_runtime/seesay/rules/print.json" with { type: "json" };
export { default as QUALITY } from "../../../edge_runtime/seesay/rules/quality.json" with { type: "json" };
export { default as SPEECH } from "../../../edge_runtime/seesay/rules/speech.json" with { type: "json" };
export { default as QUESTIONS } from "../../../edge_runtime/seesay/rules/questions.json" with { type: "json" };
export { default as TOTALS } from "../../../edge_runtime/seesay/rules/totals.json" with { type: "json" };
