// No import cycle, between files or between folders. Imports of types and import() count too.
export default {
  forbidden: [
    { name: "no-cycle-of-files", severity: "error", from: {}, to: { circular: true } },
    { name: "no-cycle-of-folders", severity: "error", scope: "folder", from: {}, to: { circular: true } },
  ],
  options: { tsPreCompilationDeps: true, includeOnly: "^packages/[^/]+/src/", skipAnalysisNotInRules: true },
};
