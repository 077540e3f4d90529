/** A failure that whoever ran the command can put right. It is printed as one message, without a stack. */
export class OperatorError extends Error {
  override name = "OperatorError";
}
