import { type Runtime, systemRuntime } from '@deltawright/schema';
import { type ObjectStore, RemoteStore } from '@deltawright/storage';
import { AzureService } from './azure-service.ts';
import { connect } from './connect.ts';
import { parseLocation } from './location.ts';
import { type AzureOptions, checkAzureOptions } from './options.ts';

/** The store at an Azure Blob, Data Lake or OneLake URL. Opening it sends no request. */
export async function openAzureStore(
  tableUrl: string,
  options: AzureOptions = {},
  runtime: Runtime = systemRuntime,
): Promise<ObjectStore> {
  checkAzureOptions(options);
  const location = parseLocation(tableUrl);
  const { client, secrets } = await connect(location, options);
  const service = new AzureService(client.getContainerClient(location.container), secrets);
  const { url, root } = location;
  return new RemoteStore(service, { url, root, runtime, requestTimeoutMs: options.requestTimeoutMs });
}
