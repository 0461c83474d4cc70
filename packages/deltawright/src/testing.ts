export { MemoryStore } from '@deltawright/storage';
export {
  type ContractCase,
  FaultStore,
  type Hook,
  type HookOptions,
  type RequestMatch,
  type StoreRequest,
  storeContract,
} from '@deltawright/testing';
