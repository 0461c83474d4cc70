import { expect } from 'vitest';
import { disk, type Row, sorted, spark } from '../../support/index.ts';
import { create, open } from '../helpers.ts';
import type { Column, Feature } from './catalog.ts';
import { Model } from './model.ts';

/** A table with some features, as both engines write and read it. */
export class SharedTable {
  readonly place = disk.newTable();
  readonly name = spark.name(this.place);
  readonly model = new Model();
  readonly conf: Record<string, string>;
  readonly #features: readonly Feature[];
  readonly #columns: [string, Column][];
  readonly #properties: Record<string, string>;

  constructor(features: readonly Feature[]) {
    this.#features = features;
    this.#columns = Object.entries(this.#merged('columns'));
    this.#properties = { 'delta.enableDeletionVectors': 'false', ...this.#merged('properties') };
    this.conf = this.#merged('conf');
  }

  async createInSpark(): Promise<void> {
    const columns = this.#columns.map(([name, { type, rule = '' }]) => `${name} ${type} ${rule}`);
    const properties = Object.entries(this.#properties).map(([key, value]) => `'${key}' = '${value}'`);
    await spark.sql(`CREATE TABLE ${this.name} (${['id long NOT NULL', 'n long', ...columns]}) USING delta
      ${this.#features.map(({ clause = '' }) => clause).join(' ')} TBLPROPERTIES (${properties})`);
  }

  async createHere(): Promise<void> {
    const types = Object.fromEntries(this.#columns.map(([name, { type }]) => [name, type]));
    const options = { ...this.#merged('options'), properties: this.#properties };
    await create(this.place, { id: 'long not null', n: 'long', ...types }, options);
  }

  /** Our source rows. */
  rows(ids: readonly number[], n: number): Row[] {
    const given = this.#columns.filter(([, { sql }]) => sql);
    return ids.map((id) => ({
      id: BigInt(id),
      n: BigInt(n),
      ...Object.fromEntries(given.map(([name, column]) => [name, (column.given ?? column.value)?.(id, n)])),
    }));
  }

  /** The same rows for Spark. `instead` gives other SQL for some columns. */
  sparkRows(ids: readonly number[], n: number, instead: Record<string, string> = {}) {
    const given = this.#columns.flatMap(([name, { sql }]) => (sql ? [[name, sql]] : []));
    const values = { id: 'id', n: `${n}L`, ...Object.fromEntries(given), ...instead };
    const selected = Object.entries(values).map(([name, sql]) => `${sql} AS ${name}`);
    const query = `SELECT ${selected} FROM (SELECT explode(array(${ids.map((id) => `${id}L`)})) AS id)`;
    return { columns: Object.keys(values), query };
  }

  insertInSpark(...rows: Parameters<SharedTable['sparkRows']>): Promise<unknown> {
    const { columns, query } = this.sparkRows(...rows);
    return spark.sql(`INSERT INTO ${this.name} (${columns}) ${query}`, this.conf);
  }

  async expectOurRows(place = this.place): Promise<void> {
    const table = await open(place);
    this.#expectRows(await table.toArray({ timestamps: 'string' }));
    // Statistics must not hide a row.
    for (const id of this.model.rows.keys()) expect(await table.toArray({ where: { id } })).toHaveLength(1);
  }

  async expectSparkRows(place = this.place): Promise<void> {
    const isTracked = this.#isOn('delta.enableRowTracking');
    const hidden = isTracked ? ['_metadata.row_id', '_metadata.row_commit_version'] : [];
    // The filter holds for every row, and makes Spark skip by our statistics.
    const found = await this.#select(hidden, `${spark.name(place)} WHERE id >= 0 AND n > 0`);
    this.#expectRows(found.map(({ row_id, row_commit_version, ...row }) => row));
    if (!isTracked) return;
    this.model.expectLasting('row_id', found);
    const versions = found.map(({ id, row_commit_version }) => [Number(id), Number(row_commit_version)] as const);
    expect(new Map(versions)).toEqual(new Map(Array.from(this.model.rows, ([id, { version }]) => [id, version])));
  }

  /** Both engines must read the model's feed, with the same times. */
  async expectChanges(startVersion: number): Promise<void> {
    if (!this.#isOn('delta.enableChangeDataFeed')) return;
    const ours: Row[] = [];
    const table = await open(this.place);
    for await (const change of table.changes({ startVersion, timestamps: 'string' })) ours.push(change);
    const feed = `table_changes('${this.name}', ${startVersion})`;
    expect(sorted(await this.#select(['_change_type', '_commit_version', '_commit_timestamp'], feed))).toEqual(
      sorted(ours),
    );
    const expected = this.model.changes
      .filter(({ version }) => version >= startVersion)
      .map(({ id, n, type, version }) => ({
        ...this.#stored(id, n),
        _change_type: type,
        _commit_version: BigInt(version),
      }));
    expect(this.#predictable(ours.map(({ _commit_timestamp, ...row }) => row))).toEqual(sorted(expected));
  }

  #expectRows(rows: readonly Row[]): void {
    expect(this.#predictable(rows)).toEqual(sorted(Array.from(this.model.rows, ([id, { n }]) => this.#stored(id, n))));
  }

  /** Checks the identity columns, and leaves them out. */
  #predictable(rows: readonly Row[]): Row[] {
    const identities = this.#columns.filter(([, { value }]) => !value).map(([name]) => name);
    for (const name of identities) this.model.expectLasting(name, rows);
    return sorted(
      rows.map((row) => Object.fromEntries(Object.entries(row).filter(([key]) => !identities.includes(key)))),
    );
  }

  #stored(id: number, n: number): Row {
    const values = this.#columns.flatMap(([name, { value }]) => (value ? [[name, value(id, n)]] : []));
    return { id: BigInt(id), n: BigInt(n), ...Object.fromEntries(values) };
  }

  /** Variants travel as JSON. */
  async #select(extra: readonly string[], from: string): Promise<Row[]> {
    const variants = this.#columns.filter(([, { type }]) => type === 'variant').map(([name]) => name);
    const columns = this.#columns.map(([name]) => (variants.includes(name) ? `to_json(${name}) AS ${name}` : name));
    const rows = await spark.sql(`SELECT ${['id', 'n', ...columns, ...extra]} FROM ${from}`);
    for (const row of rows) for (const name of variants) row[name] = JSON.parse(row[name] as string);
    return rows;
  }

  #isOn(property: string): boolean {
    return this.#properties[property] === 'true';
  }

  #merged<Key extends 'columns' | 'properties' | 'conf' | 'options'>(key: Key): NonNullable<Feature[Key]> {
    return Object.assign({}, ...this.#features.map((feature) => feature[key]));
  }
}
