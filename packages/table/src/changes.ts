export { type ChangeScan, type ChangesOptions, scanChanges } from './changes/scan.ts';
