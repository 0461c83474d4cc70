"""delta-rs. A table is a dict of `url`, `options` and perhaps `version`, from which a write then races."""

import pyarrow as pa
from deltalake import DeltaTable, QueryBuilder, write_deltalake

import wire


def load(table):
    return DeltaTable(table["url"], version=table.get("version"), storage_options=table["options"] or None)


def source(rows, fields, target):
    if fields:
        return wire.decode_table(rows, pa.schema(wire.arrow_fields(fields)))
    schema = pa.schema(target.schema().to_arrow())
    names = {name for row in rows for name in row}
    if unknown := names - set(schema.names):
        raise ValueError(f"The table has no column {unknown}: pass a schema.")
    return wire.decode_table(rows, pa.schema([field for field in schema if field.name in names or not rows]))


def query(table, sql):
    # The default pyarrow reader refuses tables with deletion vectors.
    return wire.encode_table(QueryBuilder().register("t", load(table)).execute(sql))


def version(table):
    return load(table).version()


def write(table, rows, fields=None, **options):
    storage = table["options"] or None
    target = load(table) if DeltaTable.is_deltatable(table["url"], storage) else None
    data = source(rows, fields, target)
    write_deltalake(table["url"] if target is None else target, data, storage_options=storage, **options)


def merge(table, rows, on, clauses, fields=None):
    target = load(table)
    merger = target.merge(source(rows, fields, target), on, source_alias="s", target_alias="t")
    for name, options in clauses:
        merger = getattr(merger, name)(**options)
    return merger.execute()


def update(table, updates, predicate):
    return load(table).update(updates=updates, predicate=predicate)


def delete(table, predicate):
    return load(table).delete(predicate)


def optimize(table, z_order_by=None):
    optimizer = load(table).optimize
    return optimizer.z_order(z_order_by) if z_order_by else optimizer.compact()


def method(table, name, options):
    return getattr(load(table), name)(**options)
