// Checks a Frictionless descriptor against the official profiles, and each table against its schema.
// Usage: node check-datapackage.js site/data/datapackage.json
import { Package } from "datapackage";
import { Table } from "tableschema";

try {
  const { resources } = await Package.load(process.argv[2], { strict: true });
  for (const { source, descriptor } of resources.filter(({ tabular }) => tabular)) {
    // A resource's own reader would take the byte-order mark, which Excel needs, for part of the first heading.
    const table = await Table.load(source, { schema: descriptor.schema, strict: true, bom: true, delimiter: "," });
    console.log(`${descriptor.path}: ${(await table.read()).length} rows`);
  }
} catch (error) {
  for (const { message } of [error, ...(error.errors ?? [])]) console.error(message);
  process.exitCode = 1;
}
