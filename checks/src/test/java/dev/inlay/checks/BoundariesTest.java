package dev.inlay.checks;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaModifier.PROTECTED;
import static com.tngtech.archunit.core.domain.JavaModifier.PUBLIC;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** The boundaries that ARCHITECTURE.md describes. */
class BoundariesTest {
  private static final JavaClasses ALL = Product.allClasses();
  private static final JavaClasses SHIPPED = Product.shipped(ALL);

  @Test
  void noModuleUsesTheInternalsOfAnother() {
    var intoInternals =
        ALL.stream()
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .filter(use -> Product.isInternal(use.getTargetClass()))
            .toList();

    assertThat(intoInternals).isNotEmpty();
    assertThat(intoInternals.stream().filter(BoundariesTest::crossesModules)).isEmpty();
  }

  private static boolean crossesModules(Dependency use) {
    return !Product.moduleOf(use.getOriginClass())
        .equals(Product.moduleOf(use.getTargetClass().getBaseComponentType()));
  }

  @Test
  void noPublicSignatureShowsAnInternalType() {
    assertThat(
            SHIPPED.stream()
                .filter(type -> !Product.isInternal(type) && isVisible(type))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> isVisible(member.getModifiers()))
                .filter(
                    member ->
                        member.getAllInvolvedRawTypes().stream().anyMatch(Product::isInternal))
                .map(JavaMember::getFullName))
        .isEmpty();
  }

  private static boolean isVisible(JavaClass type) {
    return isVisible(type.getModifiers())
        && type.getEnclosingClass().map(BoundariesTest::isVisible).orElse(true);
  }

  private static boolean isVisible(Set<JavaModifier> modifiers) {
    return modifiers.contains(PUBLIC) || modifiers.contains(PROTECTED);
  }

  @Test
  void internalPackagesFormNoCycle() {
    slices().assignedFrom(new InternalPackages()).should().beFreeOfCycles().check(SHIPPED);
  }

  private static final class InternalPackages implements SliceAssignment {
    @Override
    public SliceIdentifier getIdentifierOf(JavaClass type) {
      return Product.isInternal(type)
          ? SliceIdentifier.of(type.getPackageName())
          : SliceIdentifier.ignore();
    }

    @Override
    public String getDescription() {
      return "internal packages";
    }
  }

  @Test
  void theReadingPathImportsNoEncoding() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "dev.inlay.pages",
            "dev.inlay.pages.sandbox..",
            "dev.inlay.parquet.internal.[filter|format|io|read|record|scan|standard]..",
            "dev.inlay.parquet.[nested|types]..")
        .or()
        .haveNameMatching("dev\\.inlay\\.parquet\\.(.*Reader|InlayFile|Scan).*")
        .or()
        .haveNameMatching(
            "dev\\.inlay\\.pages\\.chunk\\.(?!Chunk(Writer|Draft|Options)|PageCutter).*")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("dev.inlay.pages.cascade..", "dev.inlay.pages.encoding..")
        .check(SHIPPED);
  }

  @Test
  void logicalTypesAreInterpretedInOnePackage() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.inlay.parquet.types")
        .should()
        .callMethodWhere(
            describe(
                "it asks an annotation for its details",
                call -> isKindOfAnnotation(call.getTargetOwner())))
        .check(SHIPPED);
    assertThat(
            SHIPPED.stream()
                .filter(type -> !type.getPackageName().equals("dev.inlay.parquet.types"))
                .flatMap(type -> type.getInstanceofChecks().stream())
                .filter(check -> isKindOfAnnotation(check.getRawType())))
        .isEmpty();
  }

  private static boolean isKindOfAnnotation(JavaClass type) {
    return type.getName().matches(".*\\.LogicalTypeAnnotation\\$.*Annotation");
  }

  @Test
  void everyFaultInAFileIsBuiltWithItsPlace() {
    assertThat(SHIPPED.get(InlayException.class).getConstructors())
        .isNotEmpty()
        .allMatch(
            constructor -> constructor.getRawParameterTypes().get(0).isEquivalentTo(Place.class));
  }

  @Test
  void noTwoClassesShareAName() {
    assertThat(
            SHIPPED.stream()
                .filter(type -> type.isTopLevelClass() && !type.getName().endsWith("package-info"))
                .collect(groupingBy(JavaClass::getSimpleName))
                .values()
                .stream()
                .filter(namesakes -> namesakes.size() > 1))
        .isEmpty();
  }
}
