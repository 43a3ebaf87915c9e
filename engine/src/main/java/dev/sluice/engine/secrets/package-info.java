/** Finds passwords and the like, and blanks them out of what people or logs will see. */
package dev.sluice.engine.secrets;
