export {
  AnswerError,
  checkAnswer,
  isException,
  sameReply,
  unansweredInput,
  type Answer,
  type Reply,
  type Thrown,
} from "./answers.js";
export { isPromise, type Awaitable, type BlackBox, type StringFunction, type Teacher } from "./black-box.js";
export { attempt, Budget, DEFAULT_LIMITS, Exhausted, StepBudget, type Interruptible, type Limits } from "./budget.js";
export type * from "./survey.js";
export { alongside, within } from "./turns.js";
