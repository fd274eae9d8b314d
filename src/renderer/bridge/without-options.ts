/** The engine's messages name the command's options, which mean nothing in the window. Quoted text is the user's. */
export function withoutOptions(message: string): string {
  return message.replace(/(“[^”]*”)| \(--[a-z][^)]*\)/g, '$1');
}
