/** Values that nodes keep between messages. */
package dev.sluice.api.context;
