package io.ferrymq.architecture;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.core.importer.ImportOption.DoNotIncludeTests;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.junit.AnalyzeClasses;
import com.tngtech.archunit.junit.ArchTest;
import com.tngtech.archunit.lang.ArchRule;
import java.io.ObjectInput;
import org.jspecify.annotations.NullMarked;

@AnalyzeClasses(
        packages = "io.ferrymq",
        importOptions = {DoNotIncludeTests.class, ModuleRulesTest.OwnCode.class})
class ModuleRulesTest {
    private static final String API = "io.ferrymq.api..";
    private static final String PROTOCOL = "io.ferrymq.protocol..";
    private static final String STORE = "io.ferrymq.store..";
    private static final String BROKER = "io.ferrymq.broker..";
    private static final String JMS = "io.ferrymq.jms..";
    private static final String JNDI = "io.ferrymq.jndi..";
    private static final String CONNECTOR = "io.ferrymq.ra..";
    private static final String SERVER = "io.ferrymq.server..";

    @ArchTest
    static final ArchRule ARROWS_POINT_ONE_WAY = layeredArchitecture()
            .consideringOnlyDependenciesInLayers()
            .ensureAllClassesAreContainedInArchitecture()
            .optionalLayer("api")
            .definedBy(API)
            .layer("protocol")
            .definedBy(PROTOCOL)
            .layer("store")
            .definedBy(STORE)
            .layer("broker")
            .definedBy(BROKER)
            .layer("client")
            .definedBy(JMS, JNDI)
            .layer("connector")
            .definedBy(CONNECTOR)
            .layer("server")
            .definedBy(SERVER)
            .whereLayer("api")
            .mayNotAccessAnyLayer()
            .whereLayer("protocol")
            .mayNotAccessAnyLayer()
            .whereLayer("store")
            .mayNotAccessAnyLayer()
            .whereLayer("broker")
            .mayOnlyAccessLayers("protocol", "store")
            .whereLayer("client")
            .mayOnlyAccessLayers("protocol")
            .whereLayer("connector")
            .mayOnlyAccessLayers("client", "protocol", "api")
            .whereLayer("server")
            .mayOnlyAccessLayers("broker", "client", "protocol");

    @ArchTest
    static final ArchRule OF_THE_SERVER_ONLY_BRIDGES_USE_THE_CLIENT = noClasses()
            .that()
            .resideInAPackage(SERVER)
            .and()
            .resideOutsideOfPackage("io.ferrymq.server.bridge..")
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(JMS, JNDI, "jakarta.jms..");

    @ArchTest
    static final ArchRule THE_STORE_KNOWS_NOTHING_OF_MESSAGING = noClasses()
            .that()
            .resideInAPackage(STORE)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(PROTOCOL, "jakarta..", "javax.transaction..");

    @ArchTest
    static final ArchRule ONLY_THE_CLIENTS_SIDE_KNOWS_THE_MESSAGING_API = noClasses()
            .that()
            .resideInAnyPackage(PROTOCOL, BROKER)
            .should()
            .dependOnClassesThat()
            .resideInAPackage("jakarta..");

    @ArchTest
    static final ArchRule THE_CLIENT_NEEDS_NO_CONTAINER = noClasses()
            .that()
            .resideInAnyPackage(JMS, JNDI)
            .should()
            .dependOnClassesThat()
            .haveNameMatching("jakarta\\.(?!jms\\.).*");

    @ArchTest
    static final ArchRule THE_BROKER_HAS_NO_SOCKETS = noClasses()
            .that()
            .resideInAnyPackage(BROKER, STORE)
            .should()
            .dependOnClassesThat()
            .haveNameMatching("javax?\\.(net|rmi)\\..*|java\\.nio\\.channels\\..*(Socket|Datagram).*");

    @ArchTest
    static final ArchRule THE_BROKER_NEVER_DESERIALIZES = noClasses()
            .that()
            .resideInAnyPackage(PROTOCOL, BROKER, STORE)
            .should()
            .dependOnClassesThat()
            .areAssignableTo(ObjectInput.class);

    @ArchTest
    static final ArchRule THE_CORE_USES_NO_THIRD_PARTY_LIBRARY = classes()
            .that()
            .resideInAnyPackage(API, PROTOCOL, STORE, BROKER, JMS, JNDI, CONNECTOR)
            .should()
            .onlyDependOnClassesThat()
            .resideInAnyPackage(
                    "io.ferrymq..",
                    "java..",
                    "javax.crypto..",
                    "javax.naming..",
                    "javax.net..",
                    "javax.security..",
                    "javax.management..",
                    "javax.transaction.xa",
                    "jakarta..",
                    "org.jspecify.annotations");

    @ArchTest
    static final ArchRule PACKAGES_HAVE_NO_CYCLES =
            slices().matching("io.ferrymq.(**)").should().beFreeOfCycles();

    @ArchTest
    static final ArchRule EVERY_PACKAGE_IS_NULL_MARKED = classes()
            .should(be(describe(
                    "in a @NullMarked package", type -> type.getPackage().isAnnotatedWith(NullMarked.class))));

    /** Leaves out the libraries that are relocated into Ferry's packages. */
    static final class OwnCode implements ImportOption {
        @Override
        public boolean includes(Location location) {
            return !location.contains("/shaded/");
        }
    }
}
