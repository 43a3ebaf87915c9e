/** The trigger that starts runs at set times. */
package dev.sluice.nodes.control.schedule;
