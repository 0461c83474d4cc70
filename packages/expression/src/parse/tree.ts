// The parts of the parser's tree that we read. Each Rust enum value is a string, or an object with one key.

export interface Identifier {
  readonly value: string;
}

/** The name of an enum value, and what it carries. */
export function variantOf(node: unknown): [tag: string, body: unknown] {
  return typeof node === 'string' ? [node, undefined] : Object.entries(node as object)[0];
}

export interface FunctionNode {
  name: { Identifier: Identifier }[];
  args: { List?: { args: { Unnamed?: { Expr?: unknown } }[]; duplicate_treatment?: unknown; clauses: unknown[] } };
  parameters: unknown;
  within_group: unknown[];
  over?: unknown;
  filter?: unknown;
  null_treatment?: unknown;
}

export interface LikeNode {
  negated: boolean;
  any: boolean;
  expr: unknown;
  pattern: unknown;
  escape_char?: unknown;
}

export interface Nodes {
  Identifier: Identifier;
  CompoundIdentifier: Identifier[];
  CompoundFieldAccess: {
    root: unknown;
    access_chain: { Dot?: { Identifier?: Identifier }; Subscript?: { Index?: { index: unknown } } }[];
  };
  Value: { value: unknown };
  Nested: unknown;
  Tuple: unknown[];
  Struct: { values: { Named?: { expr: unknown; name: Identifier } }[]; fields: unknown[] };
  BinaryOp: { left: unknown; op: unknown; right: unknown };
  UnaryOp: { op: unknown; expr: unknown };
  IsDistinctFrom: unknown[];
  IsNotDistinctFrom: unknown[];
  Between: { expr: unknown; negated: boolean; low: unknown; high: unknown };
  In: { expr: unknown; negated: boolean; target: { List?: unknown[] } };
  Like: LikeNode;
  ILike: LikeNode;
  RLike: Pick<LikeNode, 'negated' | 'expr' | 'pattern'>;
  Case: { operand?: unknown; conditions: { condition: unknown; result: unknown }[]; else_result?: unknown };
  Cast: { kind: string; expr: unknown; data_type: unknown; format?: unknown };
  Function: FunctionNode;
  Substring: { expr: unknown; substring_from?: unknown; substring_for?: unknown };
  Trim: { expr: unknown; trim_where?: string; trim_what?: unknown; trim_characters?: unknown[] };
  Position: { expr: unknown; in: unknown };
  Extract: { field: unknown; expr: unknown };
}
