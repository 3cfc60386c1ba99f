package stormglass;

import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;

/** A {@code @Reduce} result, and each part's share of it. */
record Reduction(String operator, Buffer whole, List<Buffer> shares) {
    /** The result need not start at the identity. Where its start counts twice at no cost, each share takes it. */
    void start(int part) {
        Buffer share = shares.get(part);
        switch (operator) {
            case "Min", "Max", "And", "Or" -> share.memory().copyFrom(whole.memory().asSlice(0, whole.element().bytes));
            case "Multiply" -> share.set(0, 1L);
            default -> share.set(0, 0L);
        }
    }

    void combine() {
        if (whole.element().isFloating()) {
            DoubleBinaryOperator join = switch (operator) {
                case "Min" -> Math::min;
                case "Max" -> Math::max;
                case "Multiply" -> (a, b) -> a * b;
                default -> Double::sum;
            };
            whole.set(0, shares.stream().mapToDouble(it -> it.real(0)).reduce(whole.real(0), join));
        } else {
            LongBinaryOperator join = switch (operator) {
                case "Min" -> Math::min;
                case "Max" -> Math::max;
                case "Multiply" -> (a, b) -> a * b;
                case "And" -> (a, b) -> a & b;
                case "Or" -> (a, b) -> a | b;
                case "Xor" -> (a, b) -> a ^ b;
                default -> Long::sum;
            };
            whole.set(0, shares.stream().mapToLong(it -> it.bits(0)).reduce(whole.bits(0), join));
        }
    }
}
