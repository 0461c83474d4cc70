export * from './fault-store.ts';
export * from './mock-server.ts';
export * from './store-contract.ts';
export * from './virtual-runtime.ts';
