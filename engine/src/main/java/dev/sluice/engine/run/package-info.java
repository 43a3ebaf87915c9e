/** Carries messages through a flow, and commits or undoes what they have caused. */
package dev.sluice.engine.run;
