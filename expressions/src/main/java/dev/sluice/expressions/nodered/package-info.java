/** Values as Node-RED sees them: property paths, typed inputs and JavaScript's conversions. */
package dev.sluice.expressions.nodered;
