export * from './fault-store.ts';
