package io.ferrymq.simulation.load;

import io.ferrymq.simulation.machine.Machine;
import io.ferrymq.simulation.model.Branches;
import io.ferrymq.simulation.model.Deliveries;
import io.ferrymq.simulation.model.Model;
import io.ferrymq.simulation.support.Dice;
import io.ferrymq.simulation.support.Trace;

/** What all clients share. */
public record World(
        Dice dice,
        Trace trace,
        Machine machine,
        Model model,
        Deliveries deliveries,
        Branches branches,
        Letters letters) {
    public static World create(long seed, Trace trace) {
        Dice dice = new Dice(seed);
        Machine machine = new Machine(dice, trace);
        Model model = new Model(machine, trace);
        return new World(
                dice,
                trace,
                machine,
                model,
                new Deliveries(machine, model, trace),
                new Branches(model, trace),
                new Letters(dice, machine));
    }
}
