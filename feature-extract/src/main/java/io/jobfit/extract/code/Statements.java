package io.jobfit.extract.code;

import io.jobfit.mapreduce.code.FlowGraph.NodeKind;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import soot.Body;
import soot.Local;
import soot.SootClass;
import soot.SootMethod;
import soot.SootMethodRef;
import soot.Trap;
import soot.Unit;
import soot.jimple.AssignStmt;
import soot.jimple.DynamicInvokeExpr;
import soot.jimple.IfStmt;
import soot.jimple.InvokeExpr;
import soot.jimple.MethodHandle;
import soot.jimple.Stmt;
import soot.jimple.SwitchStmt;
import soot.jimple.ThrowStmt;
import soot.jimple.VirtualInvokeExpr;

/**
 * Turns a method's Jimple into steps. The methods and lambdas that it calls in its own class or an
 * ancestor are followed, so it does not matter which of them a loop was written in.
 */
final class Statements {
  private static final int MOST_DEPTH = 6;
  private static final int MOST_STEPS = 20_000;

  private final List<SootClass> line;
  private final FlowStep exit = new FlowStep(NodeKind.EXIT);
  private final Deque<SootMethod> open = new ArrayDeque<>();
  private int steps;

  /** Takes the function's class and then its ancestors. */
  Statements(List<SootClass> line) {
    this.line = line;
  }

  /** The first step. */
  FlowStep of(SootMethod method) {
    return new Call(method, exit).link();
  }

  /** One call of a method. */
  private final class Call {
    private final SootMethod method;
    private final Body body;
    private final FlowStep after;
    private final Map<Unit, FlowStep> own = new HashMap<>();
    private final Map<Unit, Integer> places = new HashMap<>();
    private final Map<List<Object>, FlowStep> tries = new HashMap<>();

    Call(SootMethod method, FlowStep after) {
      this.method = method;
      this.body = method.retrieveActiveBody();
      this.after = after;
    }

    FlowStep link() {
      open.push(method);
      steps += body.getUnits().size();
      Map<Unit, SootMethod> callees = new HashMap<>();
      for (Unit unit : body.getUnits()) {
        callee((Stmt) unit).ifPresent(callee -> callees.put(unit, callee));
        places.put(unit, places.size());
        own.put(unit, new FlowStep(callees.containsKey(unit) ? null : kind((Stmt) unit)));
      }
      for (Unit unit : body.getUnits()) {
        List<FlowStep> next = successors(unit);
        SootMethod callee = callees.get(unit);
        step(unit)
            .next
            .addAll(callee == null ? next : List.of(new Call(callee, next.get(0)).link()));
      }
      open.pop();
      return entering(List.of(), body.getUnits().getFirst());
    }

    private List<FlowStep> successors(Unit unit) {
      Set<Unit> targets = new LinkedHashSet<>();
      if (unit.fallsThrough()) {
        targets.add(body.getUnits().getSuccOf(unit));
      }
      unit.getUnitBoxes().forEach(box -> targets.add(box.getUnit()));
      if (targets.isEmpty()) {
        return List.of(unit instanceof ThrowStmt ? exit : after);
      }
      List<Unit> guarded = handlers(unit);
      return targets.stream().map(target -> entering(guarded, target)).toList();
    }

    /** The step of a statement, or a try that leads to it if it has handlers beyond these. */
    private FlowStep entering(List<Unit> guarded, Unit target) {
      List<Unit> added = handlers(target).stream().filter(one -> !guarded.contains(one)).toList();
      if (added.isEmpty()) {
        return step(target);
      }
      return tries.computeIfAbsent(
          List.of(target, added),
          unused -> {
            FlowStep attempt = new FlowStep(NodeKind.TRY);
            attempt.next.add(step(target));
            added.forEach(handler -> attempt.next.add(step(handler)));
            return attempt;
          });
    }

    /**
     * Compilers cut a guarded range into pieces, so all that lies between them counts. Handlers of
     * everything are left out: most are a compiler's, for a {@code finally} or a resource.
     */
    private List<Unit> handlers(Unit unit) {
      Set<Unit> begun = new LinkedHashSet<>();
      Set<Unit> unended = new HashSet<>();
      for (Trap trap : body.getTraps()) {
        if (!trap.getException().getName().equals("java.lang.Throwable")) {
          if (place(trap.getBeginUnit()) <= place(unit)) {
            begun.add(trap.getHandlerUnit());
          }
          if (place(unit) < place(trap.getEndUnit())) {
            unended.add(trap.getHandlerUnit());
          }
        }
      }
      return begun.stream().filter(unended::contains).toList();
    }

    private int place(Unit unit) {
      return Objects.requireNonNull(places.get(unit));
    }

    private FlowStep step(Unit unit) {
      return Objects.requireNonNull(own.get(unit));
    }
  }

  private static @Nullable NodeKind kind(Stmt statement) {
    if (statement instanceof IfStmt) {
      return NodeKind.BRANCH;
    }
    if (statement instanceof SwitchStmt) {
      return NodeKind.SWITCH;
    }
    boolean stores =
        statement instanceof AssignStmt assign && !(assign.getLeftOp() instanceof Local);
    return stores || statement.containsInvokeExpr() ? NodeKind.WORK : null;
  }

  private Optional<SootMethod> callee(Stmt statement) {
    if (!statement.containsInvokeExpr() || open.size() >= MOST_DEPTH || steps > MOST_STEPS) {
      return Optional.empty();
    }
    InvokeExpr call = statement.getInvokeExpr();
    Optional<SootMethod> callee =
        call instanceof DynamicInvokeExpr site
            ? site.getBootstrapArgs().stream()
                .filter(argument -> argument instanceof MethodHandle handle && handle.isMethodRef())
                .findFirst()
                .flatMap(handle -> resolve(((MethodHandle) handle).getMethodRef(), false))
            : resolve(call.getMethodRef(), call instanceof VirtualInvokeExpr);
    return callee.filter(one -> one.isConcrete() && !one.isConstructor() && !open.contains(one));
  }

  /** A virtual call starts from the function's own class, which may override what is called. */
  private Optional<SootMethod> resolve(SootMethodRef called, boolean virtual) {
    int named = line.indexOf(called.getDeclaringClass());
    if (named < 0) {
      return Optional.empty();
    }
    Optional<SootMethod> declared = from(named, called);
    return virtual && declared.filter(SootMethod::isPrivate).isEmpty() ? from(0, called) : declared;
  }

  private Optional<SootMethod> from(int first, SootMethodRef called) {
    return line.stream()
        .skip(first)
        .map(one -> one.getMethodUnsafe(called.getSubSignature()))
        .filter(one -> one != null && !one.isPhantom())
        .findFirst();
  }
}
