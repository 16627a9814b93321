// Starts `pzc lsp` for .pz files.
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const [command, ...args] = workspace.getConfiguration("pzc").get("command");
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "pz" }));
  client = new LanguageClient("pzc", "pzc", { command, args }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
