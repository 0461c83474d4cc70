import { DeltaError } from '@deltawright/schema';

/** The expression is wrong whatever the rows hold. */
export function invalidExpression(message: string, options?: { cause: unknown }): DeltaError {
  return new DeltaError('DELTA_INVALID_EXPRESSION', message, options);
}

export function unsupported(what: string, advice = 'See docs/expressions.md for what is.'): DeltaError {
  return invalidExpression(`${what} is not supported in an expression. ${advice}`);
}

export function tooLarge(what: string, advice: string): DeltaError {
  return new DeltaError('DELTA_LIMIT_EXCEEDED', `The expression ${what}. ${advice}`);
}

/** The expression has no value for one of the rows. */
export function evaluationFailed(message: string): DeltaError {
  return new DeltaError('DELTA_EVALUATION_FAILED', message);
}
