/** The values that messages and rows hold, and their exact spellings. */
package dev.sluice.api.value;
