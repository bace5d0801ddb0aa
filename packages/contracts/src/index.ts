export { AnswerError, checkAnswer, isException, sameReply, type Answer, type Reply, type Thrown } from "./answers.js";
export type { Awaitable, BlackBox, StringFunction, Teacher } from "./black-box.js";
export { Budget, DEFAULT_LIMITS, type Interruptible, type Limits } from "./budget.js";
export { alongside } from "./turns.js";
