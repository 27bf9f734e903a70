package io.ferrymq.replication;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption.DoNotIncludeTests;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;

/** The rules for the other modules look at the rar, which lacks this one. */
@AnalyzeClasses(packages = "io.ferrymq.replication", importOptions = DoNotIncludeTests.class)
class LayersTest {
    @ArchTest
    static final ArchRule PACKAGES_HAVE_NO_CYCLES =
            slices().matching("io.ferrymq.(**)").should().beFreeOfCycles();

    @ArchTest
    static final ArchRule NODES_KNOW_NOTHING_OF_MESSAGES = noClasses()
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage("io.ferrymq.protocol.message..", "io.ferrymq.jms..", "jakarta..");
}
