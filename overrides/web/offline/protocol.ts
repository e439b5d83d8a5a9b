/** A published file: its address from the site's root, its size, and a digest of its content.
 * The digest is empty when the address already names the content. */
export type SiteFile = [url: string, bytes: number, revision: string];

/** The service worker's answer to the message "status", or to "keep-all". */
export interface OfflineStatus {
  totalBytes: number;
  missing: SiteFile[];
}
