import { invalidExpression, tooLarge, unsupported } from '../errors.ts';
import { FALSE, literal, TRUE, VOID } from '../expr.ts';
import { STRING } from '../types.ts';
import { CHAIN_CALLS } from './chains.ts';
import { readDataType } from './data-type.ts';
import { call, constant, MAX_DEPTH, named, operator, type Syntax, written } from './syntax.ts';
import { type FunctionNode, type Identifier, type LikeNode, type Nodes, variantOf } from './tree.ts';

/** With Spark's precedence, for the operators that the parser may rank otherwise. */
const INFIX: Record<string, [name: string, precedence?: number]> = {
  Multiply: ['*', 5],
  Divide: ['/', 5],
  Modulo: ['%', 5],
  MyIntegerDivide: ['div', 5],
  Plus: ['+', 4],
  Minus: ['-', 4],
  StringConcat: ['||', 4],
  BitwiseAnd: ['&', 3],
  BitwiseXor: ['^', 2],
  BitwiseOr: ['|', 1],
  Eq: ['='],
  NotEq: ['<>'],
  Spaceship: ['<=>'],
  Lt: ['<'],
  LtEq: ['<='],
  Gt: ['>'],
  GtEq: ['>='],
  And: ['and'],
  Or: ['or'],
};

export function tooDeep(): Error {
  return tooLarge(`is more than ${MAX_DEPTH} operators deep`, 'Write it flatter.');
}

const negatedIf = (negated: boolean, syntax: Syntax) => (negated ? operator('not', [syntax]) : syntax);
const text = (value: string) => constant(literal(STRING, value));
const subquery = () => unsupported('A subquery', 'Read its rows first, and bind them: sql`id IN $' + '{ids}`.');

/** Turns the parser's tree into Syntax, refusing by name whatever it does not know. */
export class Converter {
  readonly #literals: readonly Syntax[];
  #depth = 0;

  /** The placeholder `$n` stands for `literals[n]`. */
  constructor(literals: readonly Syntax[]) {
    this.#literals = literals;
  }

  readonly convert = (node: unknown): Syntax => {
    if (++this.#depth > MAX_DEPTH) throw tooDeep();
    const [tag, body] = variantOf(node);
    const read = this.#readers[tag as keyof Nodes] as ((body: unknown) => Syntax) | undefined;
    const syntax = read ? read(body) : this.#test(tag, body);
    this.#depth--;
    return syntax;
  };

  /** Converts the nodes that are present. */
  #all(...nodes: unknown[]): Syntax[] {
    return nodes.filter((node) => node != null).map(this.convert);
  }

  readonly #readers: { [Tag in keyof Nodes]: (body: Nodes[Tag]) => Syntax } = {
    Identifier: ({ value }) => named([value]),
    CompoundIdentifier: (parts) => named(parts.map((part) => part.value)),
    CompoundFieldAccess: ({ root, access_chain }) =>
      access_chain.reduce((of: Syntax, { Dot, Subscript }): Syntax => {
        if (Subscript?.Index) return operator('[]', [of, this.convert(Subscript.Index.index)]);
        if (!Dot?.Identifier) throw unsupported('This kind of subscript or field access');
        const name = Dot.Identifier.value;
        return of.kind === 'name' ? named([...of.parts, name]) : { kind: 'field', name, args: [of] };
      }, this.convert(root)),
    Value: ({ value }) => this.#value(value),
    Nested: (inner) => this.convert(inner),
    Tuple: (items) => call('struct', items.map(this.convert)),
    Struct: ({ values, fields }) => {
      if (fields.length > 0) throw unsupported('STRUCT<...>(...)', 'Use named_struct and CAST.');
      const items = values.map((item) => this.convert(item.Named?.expr ?? item));
      return call(
        'struct',
        items.map((item, index) =>
          values[index].Named ? operator('as', [item, text(values[index].Named.name.value)]) : item,
        ),
      );
    },
    BinaryOp: (body) => {
      const [name, precedence] = infix(body.op);
      return precedence ? this.#calculation({ BinaryOp: body }) : operator(name, this.#all(body.left, body.right));
    },
    UnaryOp: (body) =>
      body.op === 'Not' ? operator('not', this.#all(body.expr)) : this.#calculation({ UnaryOp: body }),
    IsDistinctFrom: (sides) => negatedIf(true, operator('<=>', sides.map(this.convert))),
    IsNotDistinctFrom: (sides) => operator('<=>', sides.map(this.convert)),
    Between: ({ expr, negated, low, high }) => {
      const [operand, from, to] = this.#all(expr, low, high);
      return negatedIf(negated, operator('and', [operator('>=', [operand, from]), operator('<=', [operand, to])]));
    },
    In: ({ expr, negated, target }) => {
      if (!target.List) throw subquery();
      const items = target.List.map(this.convert);
      const list = items.flatMap((item) => (item.kind === 'operator' && item.name === 'list' ? item.args : item));
      return negatedIf(negated, operator('in', [this.convert(expr), ...list]));
    },
    Like: (body) => this.#like('like', body),
    ILike: (body) => this.#like('ilike', body),
    RLike: ({ negated, expr, pattern }) => negatedIf(negated, call('rlike', this.#all(expr, pattern))),
    Case: ({ operand, conditions, else_result }) => {
      const [subject] = this.#all(operand);
      const branches = conditions.flatMap(({ condition, result }) => {
        const [test, value] = this.#all(condition, result);
        return [subject ? operator('=', [subject, test]) : test, value];
      });
      return operator('case', [...branches, this.#all(else_result)[0] ?? constant(literal(VOID, null))]);
    },
    Cast: ({ kind, expr, data_type, format }) => {
      if (format != null || kind === 'SafeCast') throw unsupported('This form of CAST');
      const mode = kind === 'TryCast' ? 'try' : 'strict';
      return { kind: 'cast', type: readDataType(data_type), mode, args: this.#all(expr) };
    },
    Function: (body) => this.#call(body),
    Substring: ({ expr, substring_from, substring_for }) => {
      if (substring_from == null) throw invalidExpression('substring needs a position, as in substring(name, 1, 3).');
      return call('substring', this.#all(expr, substring_from, substring_for));
    },
    Trim: ({ expr, trim_where, trim_what, trim_characters }) => {
      if (trim_characters != null) throw unsupported('trim with a comma', "Write trim('x' FROM name).");
      const name = trim_where === 'Leading' ? 'ltrim' : trim_where === 'Trailing' ? 'rtrim' : 'trim';
      return call(name, this.#all(trim_what, expr));
    },
    Position: (body) => call('locate', this.#all(body.expr, body.in)),
    Extract: ({ field, expr }) => {
      const [tag, custom] = variantOf(field);
      return call('date_part', [text((custom as Identifier | undefined)?.value ?? tag), this.convert(expr)]);
    },
  };

  #test(tag: string, operand: unknown): Syntax {
    const match = /^Is(Not)?(Null|Unknown|True|False)$/.exec(tag);
    if (tag === 'Subquery' || tag === 'Exists') throw subquery();
    if (!match) throw unsupported(`The syntax ${tag.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toUpperCase()}`);
    return negatedIf(match[1] !== undefined, operator(`is ${match[2].toLowerCase()}`, this.#all(operand)));
  }

  #value(node: unknown): Syntax {
    const [tag, body] = variantOf(node);
    if (tag === 'Placeholder' && (body as string)[0] === '$') return this.#literals[Number((body as string).slice(1))];
    if (tag === 'Number') return written((body as string[])[0]);
    if (tag === 'Boolean') return constant(body ? TRUE : FALSE);
    if (tag === 'Null') return constant(literal(VOID, null));
    throw unsupported(`The value ${String(body)}`, 'Bind values with the sql template.');
  }

  /** Lays a run of arithmetic out flat, as it was written, and groups it again by Spark's precedence. */
  #calculation(root: unknown): Syntax {
    const operands: Syntax[] = [];
    const waiting: [name: string, precedence: number][] = [];
    const reduce = (precedence: number) => {
      while (waiting.length > 0 && waiting[waiting.length - 1][1] >= precedence) {
        operands.push(operator(waiting.splice(-1)[0][0], operands.splice(-2)));
      }
    };
    const visit = (node: unknown, prefixes: unknown[]) => {
      if (++this.#depth > MAX_DEPTH) throw tooDeep();
      const { BinaryOp, UnaryOp, Value } = node as Partial<Nodes>;
      const [name, precedence] = BinaryOp ? infix(BinaryOp.op) : [];
      if (BinaryOp && name && precedence) {
        visit(BinaryOp.left, prefixes);
        reduce(precedence);
        waiting.push([name, precedence]);
        visit(BinaryOp.right, []);
      } else if (UnaryOp && UnaryOp.op !== 'Not') {
        visit(UnaryOp.expr, [UnaryOp.op, ...prefixes]);
      } else {
        const operand = this.convert(node);
        // The sign is part of a number, or the lowest integer could not be written.
        const isSigned = Value && operand.kind === 'number' && prefixes[0] === 'Minus';
        const start = isSigned ? written(`-${operand.text}`) : operand;
        operands.push(prefixes.slice(isSigned ? 1 : 0).reduce(withPrefix, start));
      }
      this.#depth--;
    };
    visit(root, []);
    reduce(0);
    return operands[0];
  }

  #like(name: string, { negated, any, expr, pattern, escape_char }: LikeNode): Syntax {
    const [operand, patterns, ...escapes] = this.#all(expr, pattern, escape_char);
    const test = (each: Syntax) => negatedIf(negated, operator(name, [operand, each, ...escapes]));
    if (patterns.kind === 'call' && patterns.name === 'all') return operator('and', patterns.args.map(test));
    const isList = any && patterns.kind === 'call' && patterns.name === 'struct';
    return isList ? operator('or', patterns.args.map(test)) : test(patterns);
  }

  #call(node: FunctionNode): Syntax {
    const name = node.name.map((part) => part.Identifier.value.toLowerCase()).join('.');
    const list = node.args.List;
    const tag = variantOf(node.args)[0];
    if (tag === 'None') return named([name]);
    if (!list) throw subquery();
    const clauses = [
      node.over,
      node.filter,
      node.null_treatment,
      list.duplicate_treatment,
      ...list.clauses,
      ...node.within_group,
    ];
    if (clauses.some((clause) => clause != null) || node.parameters !== 'None') {
      throw unsupported(`An aggregate or window call of ${name}`);
    }
    const args = list.args.map((arg) => {
      if (!arg.Unnamed?.Expr) throw unsupported(`A * or a named argument in ${name}(...)`);
      return this.convert(arg.Unnamed.Expr);
    });
    return name === CHAIN_CALLS.and || name === CHAIN_CALLS.or ? operator(name.slice(1), args) : call(name, args);
  }
}

function infix(op: unknown): (typeof INFIX)[string] {
  const [tag] = variantOf(op);
  if (!INFIX[tag]) throw unsupported(`The operator ${tag}`);
  return INFIX[tag];
}

function withPrefix(operand: Syntax, op: unknown): Syntax {
  if (op === 'Minus' || op === 'Plus') return call(op === 'Minus' ? 'negative' : 'positive', [operand]);
  if (op === 'BitwiseNot') return call('~', [operand]);
  throw unsupported(`The operator ${String(op)}`);
}
