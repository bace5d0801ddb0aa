export { AnswerError, checkAnswer, isException, sameReply, type Answer, type Reply, type Thrown } from "./answers.js";
export type { Awaitable, BlackBox, StringFunction, Teacher } from "./black-box.js";
export { attempt, Budget, DEFAULT_LIMITS, Exhausted, StepBudget, type Interruptible, type Limits } from "./budget.js";
export { alongside } from "./turns.js";
